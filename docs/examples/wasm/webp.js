import { instantiate } from 'slicewise/wasm';

const wasi_snapshot_preview1 = { fd_close() {}, fd_seek() {}, fd_write() {} };
const { instance, call } = await instantiate(fetch('webp.wasm'), { wasi_snapshot_preview1 });
const { memory, malloc, free } = instance.exports;

const file = new Uint8Array(await (await fetch('photo.webp')).arrayBuffer());
const input = malloc(file.length);
const size = malloc(8);
new Uint8Array(memory.buffer).set(file, input);

const pixels = await call('WebPDecodeRGBA', [input, file.length, size, size + 4], {
  timeLimit: 5000,
});
if (pixels) {
  const [width, height] = new Uint32Array(memory.buffer, size, 2);
  const bytes = new Uint8ClampedArray(memory.buffer, pixels, width * height * 4);
  console.log(new ImageData(bytes.slice(), width).height); // 400
}
for (const address of [input, size, pixels]) free(address);
