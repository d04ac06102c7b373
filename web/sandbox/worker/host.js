// An event loop on a virtual clock. Importing this puts it in the place of the worker's own, so it
// must come before the package, which captures the clock and the timers as it loads.

/** @typedef {{ due: number, run: () => void, label?: string }} HostTask */

const realTimeout = setTimeout.bind(globalThis);
const { port1, port2 } = new MessageChannel();

let time = 0;
let lastId = 0;
/** In the order in which they were added. @type {Map<number, HostTask>} */
const waiting = new Map();

export const now = () => time;

/** Stands for work that keeps the thread busy. @param {number} duration */
export function work(duration) {
  if (!Number.isFinite(duration) || duration < 0) {
    throw new TypeError('work(ms) takes a finite number of milliseconds, 0 or more');
  }
  time += duration;
}

/** @param {unknown} delay */
const after = (delay) => time + Math.max(Number(delay) | 0, 0);

/**
 * @param {string | undefined} label For the timeline. The scheduler's own host tasks have none.
 * @param {boolean} [repeats]
 */
function timerFunction(label, repeats = false) {
  /** @param {Function} callback @param {number} [delay] @param {unknown[]} args */
  return (callback, delay, ...args) => {
    if (typeof callback !== 'function') throw new TypeError('A timer needs a function to call');
    const id = ++lastId;
    const name = label && (callback.name || label);
    function run() {
      // A browser's intervals last at least this long, so that time moves on.
      if (repeats) waiting.set(id, { due: Math.max(after(delay), time + 1), run, label: name });
      callback(...args);
    }
    waiting.set(id, { due: after(delay), run, label: name });
    return id;
  };
}

/** @param {number} id */
const clearTimer = (id) => void waiting.delete(id);

/** @param {Record<string, unknown>} values */
export function defineGlobals(values) {
  for (const [name, value] of Object.entries(values)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
}

const startedAt = Date.now();
Date.now = () => startedAt + Math.floor(time);
performance.now = now;
defineGlobals({
  setImmediate: timerFunction(undefined),
  setTimeout: timerFunction(undefined),
  clearTimeout: clearTimer,
  // These would run on the real clock.
  scheduler: undefined,
  requestAnimationFrame: undefined,
});

/** Called once the package has loaded, so that the timeline can tell the reader's timers apart. */
export function giveReaderTimers() {
  const setTimeout = timerFunction('timer');
  const setInterval = timerFunction('interval', true);
  defineGlobals({ setTimeout, setInterval, clearInterval: clearTimer });
  AbortSignal.timeout = (delay) => {
    const controller = new AbortController();
    const timeout = () => controller.abort(new DOMException('signal timed out', 'TimeoutError'));
    setTimeout(timeout, delay);
    return controller.signal;
  };
}

/** Takes the task that is due first, and moves the clock on to it. */
export function takeHostTask() {
  /** @type {[number, HostTask] | undefined} */
  let first;
  for (const entry of waiting) {
    if (!first || entry[1].due < first[1].due) first = entry;
  }
  if (!first) return undefined;
  const [id, task] = first;
  waiting.delete(id);
  time = Math.max(time, task.due);
  return task;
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
