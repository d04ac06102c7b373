// Importing this puts a virtual event loop in the place of the worker's own. So it must come before
// the package, which captures the clock and the timers as it loads.
import { virtualHost } from '../../shared/virtual-host.js';
import { channelOn } from './channel.js';

/** The label is for the timeline. @typedef {(() => void) & { label?: string }} HostTask */

export const realNow = performance.now.bind(performance);
const realTimeout = setTimeout.bind(globalThis);
const { port1, port2 } = new MessageChannel();

export const host = virtualHost({ gap: 0 });
export const { now } = host;

let lastId = 0;
/** @type {Map<number, unknown>} */
const timers = new Map();

/** Stands for work that keeps the thread busy. @param {number} duration */
export function work(duration) {
  if (!Number.isFinite(duration) || duration < 0) {
    throw new TypeError('work(ms) takes a finite number of milliseconds, 0 or more');
  }
  host.spend(duration);
}

/**
 * @param {string | undefined} label For the timeline. The scheduler's own host tasks have none.
 * @param {boolean} [repeats]
 */
function timerFunction(label, repeats = false) {
  /** @param {Function} callback @param {number} [delay] @param {unknown[]} args */
  return (callback, delay, ...args) => {
    if (typeof callback !== 'function') throw new TypeError('A timer needs a function to call');
    const id = ++lastId;
    const wait = Math.max(Number(delay) | 0, 0);
    function run() {
      // A browser's intervals last at least this long, so that time moves on.
      if (repeats) timers.set(id, host.setTimer(run, Math.max(wait, 1)));
      else timers.delete(id);
      callback(...args);
    }
    run.label = label && (callback.name || label);
    timers.set(id, host.setTimer(run, wait));
    return id;
  };
}

/** @param {number} id */
function clearTimer(id) {
  host.clearTimer(timers.get(id));
  timers.delete(id);
}

/** Whatever the reader's code still waits for will not come. */
export function clearTimers() {
  for (const id of timers.keys()) clearTimer(id);
}

/** @param {Record<string, unknown>} values */
export function defineGlobals(values) {
  for (const [name, value] of Object.entries(values)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
}

const startedAt = Date.now();
Date.now = () => startedAt + Math.floor(now());
performance.now = now;
defineGlobals({
  // `new Date()` and `Date()` read the clock without calling `Date.now`.
  Date: new Proxy(Date, {
    construct: (RealDate, args, target) =>
      Reflect.construct(RealDate, args.length > 0 ? args : [Date.now()], target),
    apply: () => `${new Date()}`,
  }),
  setImmediate: timerFunction(undefined),
  setTimeout: timerFunction(undefined),
  clearTimeout: clearTimer,
  clearImmediate: clearTimer,
  MessageChannel: channelOn(timerFunction(undefined)),
  // These would run on the real clock.
  scheduler: undefined,
  BroadcastChannel: undefined,
  requestAnimationFrame: undefined,
});

/** Called once the package has loaded, so that the timeline can tell the reader's timers apart. */
export function giveReaderTimers() {
  const setTimeout = timerFunction('timer');
  const setInterval = timerFunction('interval', true);
  const MessageChannel = channelOn(timerFunction('message'));
  defineGlobals({ setTimeout, setInterval, clearInterval: clearTimer, MessageChannel });
  AbortSignal.timeout = (delay) => {
    const controller = new AbortController();
    const timeout = () => controller.abort(new DOMException('signal timed out', 'TimeoutError'));
    setTimeout(timeout, delay);
    return controller.signal;
  };
}

/** Resolves in a real host task, and so after every microtask. @returns {Promise<unknown>} */
export function microtasksDone() {
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

/** A browser reports unhandled rejections in a task that a message can overtake. */
export const rejectionsReported = () => new Promise((resolve) => realTimeout(resolve, 1));
