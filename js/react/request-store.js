// Holds the request of a `useJob`'s last start, for `useSyncExternalStore`. With React's own state, a
// start inside a form's action would not show as pending until that action had ended.

/** @import { Request } from './runs.js' */

export function createRequestStore() {
  let onChange = () => {};
  const store = {
    current: /** @type {Request | undefined} */ (undefined),
    get: () => store.current,
    /** @param {Request | undefined} request */
    set(request) {
      store.current = request;
      onChange();
    },
    /** @param {() => void} listener */
    subscribe(listener) {
      onChange = listener;
      // There is nothing to release, since the store belongs to its one listener.
      return () => {};
    },
  };
  return store;
}
