// The ways to start a slice. Each captures its globals when it is made, as `scheduler` does at
// import, so that a later polyfill or fake does not take over a running queue.

/** @import { Host } from './types.js' */

/** @returns {() => number} */
function systemClock() {
  if (typeof performance === 'object' && typeof performance?.now === 'function') {
    const clock = performance;
    return () => clock.now();
  }
  const clock = Date;
  const origin = clock.now();
  return () => clock.now() - origin;
}

/**
 * Starts each slice from `setTimeout(0)`. Browsers make nested timers wait at least 4 ms.
 * @returns {Host}
 */
export function timeoutHost() {
  // Timers that are missing now may be installed before they are needed.
  const set = typeof setTimeout === 'function' ? setTimeout : null;
  const clear = typeof clearTimeout === 'function' ? clearTimeout : null;
  return {
    now: systemClock(),
    requestSlice: (run) => (set ?? setTimeout)(run, 0),
    setTimer: (wake, delay) => (set ?? setTimeout)(wake, delay),
    clearTimer: (timer) => (clear ?? clearTimeout)(timer),
  };
}

/**
 * Starts each slice from `setImmediate`, which Node, Deno and Bun have and browsers do not.
 * @returns {Host}
 */
export function immediateHost() {
  const set = setImmediate;
  return { ...timeoutHost(), requestSlice: (run) => set(run) };
}

/**
 * Starts each slice from a message, which no browser delays.
 * @returns {Host}
 */
export function messageChannelHost() {
  /** @type {Record<'port1' | 'port2', MessagePort & { ref?(): void, unref?(): void }>} */
  const { port1, port2 } = new MessageChannel();
  /** @type {(() => void) | undefined} */
  let runSlice;
  // In Node a listening port keeps the process alive, so it counts only while a slice is due.
  port1.onmessage = () => {
    port1.unref?.();
    runSlice?.();
  };
  port1.unref?.();
  return {
    ...timeoutHost(),
    requestSlice(run) {
      runSlice = run;
      port1.ref?.();
      port2.postMessage(null);
    },
    dispose: () => port1.close?.(),
  };
}

/**
 * The first host that works here: `setImmediate`, a `MessageChannel`, or timers.
 * @returns {Host}
 */
export function defaultHost() {
  if (typeof setImmediate === 'function') return immediateHost();
  try {
    return messageChannelHost();
  } catch {
    return timeoutHost();
  }
}
