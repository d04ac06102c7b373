// What the page remembers while its tab is open. A browser may refuse storage, and the page then
// works without a memory.

/** @param {string} name @returns {any} Null if nothing is remembered. */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`slicewise:${name}`) ?? 'null');
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    sessionStorage.setItem(`slicewise:${name}`, JSON.stringify(value));
  } catch {}
}
