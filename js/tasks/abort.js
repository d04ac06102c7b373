// One listener a signal, however much work shares it: Node warns of an eleventh listener, and
// adding one takes time in proportion to those already there.

/** @type {WeakMap<AbortSignal, Set<() => void>>} */
const handlersOf = new WeakMap();

/** @this {AbortSignal} */
function dispatch() {
  for (const handler of handlersOf.get(this) ?? []) handler();
}

/**
 * @param {AbortSignal | undefined} signal
 * @param {() => void} handler Must not throw.
 * @returns {() => void} Stops listening.
 */
export function onAbort(signal, handler) {
  if (!signal) return () => {};
  const handlers = handlersOf.get(signal) ?? new Set();
  if (handlers.size === 0) signal.addEventListener('abort', dispatch);
  handlersOf.set(signal, handlers.add(handler));
  return () => {
    handlers.delete(handler);
    if (handlers.size === 0) signal.removeEventListener('abort', dispatch);
  };
}
