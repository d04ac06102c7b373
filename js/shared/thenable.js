/**
 * By shape, as `await` decides it.
 * @param {any} value
 * @returns {value is PromiseLike<unknown>}
 */
export const isThenable = (value) => typeof value?.then === 'function';
