/** @type {WebAssembly.Table | undefined} */
let table;

/**
 * Whether a value is a function that a wasm instance exports. A table takes no other function.
 * @param {unknown} value
 */
export function isExportedFunction(value) {
  if (typeof value !== 'function') return false;
  table ??= new WebAssembly.Table({ element: 'anyfunc', initial: 1 });
  try {
    table.set(0, value);
    table.set(0, null);
    return true;
  } catch {
    return false;
  }
}
