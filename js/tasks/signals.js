// One listener a signal and event, however much work shares them: Node warns of an eleventh
// listener, and adding one takes time in proportion to those already there.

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
    const { handlers, dispatch } = listener;
    if (handlers.size === 0) signal.addEventListener(type, dispatch);
    handlers.add(handler);
    listeners.set(signal, listener);
    return () => {
      if (handlers.delete(handler) && handlers.size === 0)
        signal.removeEventListener(type, dispatch);
    };
  };
}

export const onAbort = sharedListener('abort');
export const onPriorityChange = sharedListener('prioritychange');

/**
 * Signals from before 2022, and their polyfills, have no reason.
 * @param {AbortSignal} signal An aborted one.
 */
export function reasonOf(signal) {
  if (signal.reason !== undefined) return signal.reason;
  return Object.assign(new Error('The work was aborted'), { name: 'AbortError' });
}
