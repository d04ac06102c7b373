import { wasmBytes } from './wasm-memory.js';

function allocated() {
  globalThis.gc();
  globalThis.gc();
  if (performance.memory) return performance.memory.usedJSHeapSize + wasmBytes();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

export function memory(s, { scale }) {
  const count = 1_000_000 * scale;
  const work = () => {};
  const before = allocated();
  for (let i = 0; i < count; i++) s.unstable_scheduleCallback(1 + (i % 5), work);
  return {
    [`One of ${count.toLocaleString('en')} queued tasks`]: [(allocated() - before) / count],
  };
}
