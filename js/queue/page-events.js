// The page goes away, and may come back from the browser's back/forward cache.

/** @type {(type: string, listener: (event: any) => void) => () => void} */
function listen(type, listener) {
  if (typeof addEventListener !== 'function') return () => {};
  addEventListener(type, listener);
  return () => removeEventListener(type, listener);
}

/** @param {() => void} listener */
export const onPageHide = (listener) => listen('pagehide', listener);

/**
 * Firefox drops the messages and posted tasks that are under way when a page enters the cache. So
 * whoever waits for one must ask again.
 * @param {() => void} askAgain
 * @returns {() => void} Stops listening.
 */
export const onPageReturn = (askAgain) =>
  listen('pageshow', (event) => event.persisted && askAgain());
