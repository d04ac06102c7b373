// Which roots wait for which promises. A callback cannot be taken off a promise, so the one
// callback for each promise holds a list, which a root can leave.

/** @import { RootRecord } from './records.js' */

/**
 * For each root that waits for one promise, the lanes of its renders that suspended on it.
 * @typedef {Map<RootRecord, Set<number>>} Waiters
 */

/** @param {(root: RootRecord, lanes: number) => void} ping */
export function createWaits(ping) {
  /** @type {WeakMap<object, Waiters>} */
  const byPromise = new WeakMap();

  /** @param {Promise<unknown>} promise */
  function watch(promise) {
    /** @type {Waiters} */
    const waiters = new Map();
    function settled() {
      byPromise.delete(promise);
      waiters.forEach((renders, root) => {
        waiters.delete(root);
        root.waitsIn.delete(waiters);
        for (const lanes of Array.from(renders)) ping(root, lanes);
      });
    }
    promise.then(settled, settled);
    byPromise.set(promise, waiters);
    return waiters;
  }

  /** @type {(root: RootRecord, lanes: number, promise: Promise<unknown>) => void} */
  function add(root, lanes, promise) {
    const waiters = byPromise.get(promise) ?? watch(promise);
    waiters.set(root, (waiters.get(root) ?? new Set()).add(lanes));
    root.waitsIn.add(waiters);
  }

  /** @param {RootRecord} root */
  function forget(root) {
    for (const waiters of Array.from(root.waitsIn)) waiters.delete(root);
    root.waitsIn.clear();
  }

  return { add, forget };
}
