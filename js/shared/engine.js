// One C program, two ways to run it. The build pairs these with each module's code.

/** @param {string} base64 */
export const bytesOf = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

/**
 * @template Exports
 * @typedef {object} Engine
 * @property {Exports} exports
 * @property {'wasm' | 'js'} name
 * @property {string} reason Why this engine runs.
 */

/**
 * @template Exports
 * @param {() => Exports} translated The module as wasm2js wrote it.
 * @param {string} reason
 * @returns {Engine<Exports>}
 */
export function javaScriptEngine(translated, reason) {
  return { exports: translated(), name: 'js', reason };
}

/**
 * @template Exports
 * @param {string} base64 The module's bytes.
 * @param {() => Exports} translated
 * @returns {() => Engine<Exports>} Makes an instance with its own memory.
 */
export function wasmWithFallback(base64, translated) {
  /** @type {WebAssembly.Module | undefined} */
  let module;
  // Remembered, because a page's CSP reports every attempt to compile.
  let refusal = '';
  return () => {
    if (refusal) return javaScriptEngine(translated, refusal);
    try {
      module ??= new WebAssembly.Module(bytesOf(base64));
      const exports = /** @type {Exports} */ (new WebAssembly.Instance(module).exports);
      return { exports, name: 'wasm', reason: 'WebAssembly is available' };
    } catch (error) {
      if (!module) refusal = `${error}`;
      return javaScriptEngine(translated, `${error}`);
    }
  };
}
