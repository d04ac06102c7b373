import { forEachRange } from 'slicewise/tasks';

const pixels = new Uint8Array(4_000_000).fill(55);

await forEachRange(pixels.length, (start, end) => {
  for (let i = start; i < end; i++) pixels[i] = 255 - pixels[i];
});
console.log(pixels.at(-1)); // 200
