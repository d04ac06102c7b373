// Lets a render, which cannot wait, read the result of a promise.

/**
 * @typedef {object} Tracked
 * @property {Promise<unknown>} promise A native one, so that it never calls back at once.
 * @property {'pending' | 'fulfilled' | 'rejected'} status
 * @property {unknown} result
 */

/** @type {WeakMap<object, Tracked>} */
const known = new WeakMap();

/** @param {PromiseLike<unknown>} thenable */
export function isTracked(thenable) {
  return known.has(thenable);
}

/** @param {PromiseLike<unknown>} thenable */
export function track(thenable) {
  const found = known.get(thenable);
  if (found) return found;

  /** @type {Tracked} */
  const tracked = { promise: Promise.resolve(thenable), status: 'pending', result: undefined };
  tracked.promise.then(
    (result) => Object.assign(tracked, { status: 'fulfilled', result }),
    (result) => Object.assign(tracked, { status: 'rejected', result }),
  );
  known.set(thenable, tracked);
  return tracked;
}
