// Our own `requestIdleCallback`. A callback is a plain task, since a job would ask for frames.
import { SW_PRIORITY_IDLE, SW_PRIORITY_IMMEDIATE } from '#constants';
import { queue } from '../queue/page.js';
import { checkFunction } from '../shared/arguments.js';
import { nameOf } from '../shared/names.js';
import { captureContext } from '../tasks/context.js';
import { urgencyOf } from '../tasks/priorities.js';
import { callAs } from '../tasks/resuming.js';
import { browserScheduler } from './browser.js';
import * as line from './line.js';

/** @typedef {{ readonly didTimeout: boolean, timeRemaining(): number }} IdleDeadline */

const { api, now } = queue;

/** The standard's limit. */
const LONGEST_PERIOD_MS = 50;

/** Lower handles are from a shim that these functions have replaced. */
const FIRST_HANDLE = 2 ** 30;
const cancelInShim = globalThis.cancelIdleCallback;

/** How to cancel each request, by its handle. @type {Map<number, () => void>} */
const cancellers = new Map();
let nextHandle = FIRST_HANDLE;
let periodEnd = 0;

/**
 * Calls `callback` when no other work is ready, or else once `timeout` milliseconds have passed.
 * @param {(deadline: IdleDeadline) => void} callback
 * @param {{ timeout?: number | undefined }} [options]
 * @returns {number} A handle for `cancelIdleCallback`.
 */
export function requestIdleCallback(callback, options) {
  checkFunction('requestIdleCallback', 'callback', callback);
  const timeout = Number(options?.timeout) >>> 0;
  const handle = nextHandle++;
  const name = nameOf(callback);
  const context = captureContext();
  // In the next period, or a callback that requests itself would spin.
  const start = periodEnd;

  /** @param {boolean} didTimeout */
  function call(didTimeout) {
    cancel();
    // Only a job that is just as idle can be ready now.
    const period = queue.hasLongWork()
      ? Math.min(queue.sliceLength(), LONGEST_PERIOD_MS)
      : LONGEST_PERIOD_MS;
    if (!didTimeout) periodEnd = now() + period;
    const end = didTimeout ? 0 : periodEnd;
    const deadline = { didTimeout, timeRemaining: () => Math.max(0, end - now()) };
    const urgency = urgencyOf(didTimeout ? 'user-visible' : 'background');
    // Ends the slice, so that every microtask runs before the next callback does.
    api.unstable_requestPaint();
    callAs({ id: 0, name, urgency, leader: undefined }, context, () => callback(deadline));
  }
  /** @param {number} level @param {boolean} didTimeout @param {number} delay */
  function scheduleCall(level, didTimeout, delay) {
    const namedForTraces = Object.defineProperty(() => call(didTimeout), 'name', { value: name });
    const task = api.unstable_scheduleCallback(level, namedForTraces, { delay });
    return () => api.unstable_cancelCallback(task);
  }
  function cancel() {
    cancellers.delete(handle);
    cancelTimeout?.();
    line.remove(request);
  }

  const request = {
    rank: () => line.IDLE_RANK,
    enqueue: () => scheduleCall(SW_PRIORITY_IDLE, false, start - now()),
    /** Nobody awaits a request, so the error is reported as unhandled. @param {unknown} error */
    fail(error) {
      cancel();
      Promise.reject(error);
    },
  };
  const cancelTimeout = timeout ? scheduleCall(SW_PRIORITY_IMMEDIATE, true, timeout) : undefined;
  cancellers.set(handle, cancel);
  const enter = () => cancellers.has(handle) && line.add(request);
  // In a worker, background tasks are the browser's. The delay lets those of this turn go first.
  if (browserScheduler) browserScheduler.postTask(enter, { priority: 'background', delay: 1 });
  else enter();
  return handle;
}

/** @param {number} handle */
export function cancelIdleCallback(handle) {
  if (handle < FIRST_HANDLE) cancelInShim?.(handle);
  else cancellers.get(Number(handle))?.();
}
