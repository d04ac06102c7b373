// `requestIdleCallback`. An idle period is the rest of a slice in which nothing else wants to run.
import { SW_ENDING_WAIT, SW_FRESH_JOB } from '#constants';
import { queue } from '../queue/page.js';
import { checkFunction } from '../shared/arguments.js';
import { nameOf } from '../shared/names.js';
import { captureContext } from '../tasks/context.js';
import { Place } from '../tasks/place.js';
import { urgencyOf } from '../tasks/priorities.js';
import { callAs } from '../tasks/resuming.js';
import { Line } from './line.js';
import { BACKGROUND, USER_VISIBLE } from './priorities.js';

/** @import { Urgency } from '../tasks/priorities.js' */
/** @typedef {{ readonly didTimeout: boolean, timeRemaining(): number }} IdleDeadline */

const { now, shouldYield } = queue;
const [IMMEDIATE, IDLE] = /** @type {Urgency[]} */ (['immediate', 'idle'].map(urgencyOf));

/** The standard's limit. */
const LONGEST_PERIOD_MS = 50;
const DEADLINE_STEP_MS = 0.125;

/** Lower handles are the browser's, from before its functions were replaced. */
const FIRST_HANDLE = 2 ** 30;
const cancelInBrowser = globalThis.cancelIdleCallback;

const line = new Line();
/** How to cancel each request, by its handle. @type {Map<number, () => void>} */
const cancellers = new Map();
let nextHandle = FIRST_HANDLE;
let periodEnd = 0;

function endOfSlice() {
  const start = now();
  let left = 0;
  while (left < LONGEST_PERIOD_MS && !shouldYield(start + left)) left += DEADLINE_STEP_MS;
  return start + left;
}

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
  const context = captureContext();
  /** @type {import('../tasks/place.js').Identity} */
  const identity = { id: 0, name: nameOf(callback), urgency: BACKGROUND, leader: undefined };

  /** @param {boolean} didTimeout @param {number} end */
  function call(didTimeout, end) {
    cancel();
    const deadline = { didTimeout, timeRemaining: () => Math.max(0, end - now()) };
    const as = didTimeout ? { ...identity, urgency: USER_VISIBLE } : identity;
    callAs(as, context, () => callback(deadline));
    return SW_ENDING_WAIT;
  }
  function cancel() {
    cancellers.delete(handle);
    timer?.leave();
    line.remove(task);
  }
  /** Nobody awaits a request, so the error is reported as unhandled. @param {unknown} error */
  function fail(error) {
    cancel();
    Promise.reject(error);
  }

  const task = {
    identity,
    // A polyfill of `postTask` would ask this very function for the background turn.
    urgency: 'Scheduler' in globalThis ? BACKGROUND : IDLE,
    rank: 0,
    order: 0,
    index: 0,
    // In the next period, or a callback that requests itself would spin.
    start: periodEnd,
    run() {
      periodEnd = endOfSlice();
      call(false, periodEnd);
    },
    fail,
  };
  const onTimeout = { takeTurn: () => call(true, 0), refused: fail };
  const timer = timeout ? new Place({ ...identity, urgency: IMMEDIATE }, onTimeout) : undefined;
  cancellers.set(handle, cancel);
  line.add(task);
  timer?.enqueue(SW_FRESH_JOB, timeout);
  return handle;
}

/** @param {number} handle */
export function cancelIdleCallback(handle) {
  if (handle < FIRST_HANDLE) cancelInBrowser?.(handle);
  else cancellers.get(Number(handle))?.();
}
