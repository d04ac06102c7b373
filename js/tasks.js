// `slicewise/tasks`: long work as promises, on the page's one queue.
import { queue } from './queue.js';

/**
 * Tells whether the C core runs as WebAssembly or as its JavaScript translation, and why.
 * @returns {{ name: 'wasm' | 'js', reason: string }}
 */
export function getEngine() {
  const { name, reason } = queue.engine;
  return { name, reason };
}
