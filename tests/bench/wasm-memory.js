// Chromium leaves wasm memory out of its heap figure. Import this before the side that it watches.
const memories = [];

WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(module) {
    super(module);
    memories.push(this.exports.memory);
  }
};

export const wasmBytes = () => memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
