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
  /** @type {Host['setTimer']} */
  const set = typeof setTimeout === 'function' ? setTimeout : (run, ms) => setTimeout(run, ms);
  /** @type {Host['clearTimer']} */
  const clear = typeof clearTimeout === 'function' ? clearTimeout : (timer) => clearTimeout(timer);
  return {
    now: systemClock(),
    requestSlice: (run) => set(run, 0),
    setTimer: (wake, delay) => set(wake, delay),
    clearTimer: (timer) => clear(timer),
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
  let sender = port2;
  /** @type {(() => void) | undefined} */
  let runSlice;
  // In Node a listening port keeps the process alive, so it counts only while a slice is due.
  port1.onmessage = () => {
    port1.unref?.();
    runSlice?.();
  };
  port1.unref?.();
  // Node takes up to 1,000 messages from one port before it looks at its timers again. So there
  // both ports listen, and take turns to send.
  if (port2.unref) {
    port2.onmessage = port1.onmessage;
    port2.unref();
  }
  return {
    ...timeoutHost(),
    requestSlice(run) {
      runSlice = run;
      port1.ref?.();
      sender.postMessage(null);
      if (port2.unref) sender = sender === port2 ? port1 : port2;
    },
    dispose: () => port1.close?.(),
  };
}

/** The runtime of Cloudflare Workers. */
export const inWorkerd =
  typeof navigator === 'object' && navigator?.userAgent === 'Cloudflare-Workers';

/**
 * For workerd, where all requests share the queue but a host task belongs to one request, and is
 * dropped when that request ends. Microtasks run each request's work inside that request.
 * @returns {Host}
 */
export const microtaskHost = () => ({
  ...timeoutHost(),
  requestSlice: (run) => queueMicrotask(run),
});

/** @returns {Host} */
function messagesOrTimers() {
  try {
    return messageChannelHost();
  } catch {
    return timeoutHost();
  }
}

/**
 * The scheduler inside a React Native app, which also runs the app's native work. Apps on React
 * Native's old architecture have none.
 * @returns {import('./types.js').Scheduler | undefined}
 */
export const nativeScheduler = () =>
  // @ts-expect-error: only React Native has this global.
  typeof nativeRuntimeScheduler === 'undefined' ? undefined : nativeRuntimeScheduler;

export const inReactNative = () =>
  nativeScheduler() || (typeof navigator === 'object' && navigator?.product === 'ReactNative');

/**
 * The first host that works here: `setImmediate`, a `MessageChannel`, or timers.
 * @returns {Host}
 */
export function defaultHost() {
  // React Native's `setImmediate` is a microtask, which would never let the app have a turn.
  if (inReactNative()) return timeoutHost();
  if (typeof setImmediate !== 'function') return messagesOrTimers();
  let host = immediateHost();
  let tried = false;
  return {
    ...host,
    // Next.js's edge sandbox has a `setImmediate` that throws. Only a call can show that, and a
    // call at import would leave a stray callback among a test's fake timers.
    requestSlice(run) {
      if (tried) return host.requestSlice(run);
      try {
        host.requestSlice(() => {
          tried = true;
          run();
        });
      } catch (error) {
        // A test's stand-in may run the slice at once, and then this is a task's error.
        if (tried) throw error;
        host = messagesOrTimers();
        host.requestSlice(run);
      }
      tried = true;
    },
  };
}
