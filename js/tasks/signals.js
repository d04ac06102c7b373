// One listener a signal and event, however much work shares them: Node warns of an eleventh
// listener, and adding one takes time in proportion to those already there.
// The C library includes this file too, so it follows the rules in src/library/emscripten/link.js.

/** Made apart from any handler, which its closure would otherwise keep as long as the signal lives. */
function createListener() {
  /** @type {Set<() => void>} */
  const handlers = new Set();
  // Some polyfills of AbortSignal give a listener no `this`.
  return { handlers, dispatch: () => handlers.forEach((each) => void each()) };
}

/** @param {string} type */
function sharedListener(type) {
  /** @type {WeakMap<AbortSignal, ReturnType<typeof createListener>>} */
  const listeners = new WeakMap();

  /**
   * @param {AbortSignal} signal
   * @param {() => void} handler Must not throw.
   * @returns {() => void} Stops listening.
   */
  return (signal, handler) => {
    const listener = listeners.get(signal) ?? createListener();
    const handlers = listener.handlers;
    if (handlers.size === 0) signal.addEventListener(type, listener.dispatch);
    handlers.add(handler);
    listeners.set(signal, listener);
    return () => {
      if (handlers.delete(handler) && handlers.size === 0)
        signal.removeEventListener(type, listener.dispatch);
    };
  };
}

export const onAbort = sharedListener('abort');
export const onPriorityChange = sharedListener('prioritychange');

/** @param {string} message */
export const abortError = (message) => Object.assign(new Error(message), { name: 'AbortError' });

/**
 * Signals from before 2022, and their polyfills, have no reason.
 * @param {AbortSignal} signal An aborted one.
 */
export function reasonOf(signal) {
  return signal.reason !== undefined ? signal.reason : abortError('The work was aborted');
}
