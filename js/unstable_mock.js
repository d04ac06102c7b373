// `slicewise/unstable_mock`: a queue for tests. The C core orders it as it does any other, but time
// moves only when the test moves it, and tasks run only during a flush.
import * as C from '#constants';
import { observe } from './queue/observers.js';
import { connectScheduler } from './queue/scheduler.js';

/** @typedef {import('./queue/types.js').CallbackNode} CallbackNode */
/** @typedef {import('./queue/types.js').FrameCallbackType} FrameCallbackType */

/** A flush that runs until no task is ready. Others stop sooner, but never before an overdue task. */
const FULL_FLUSH = {
  logLength: Infinity,
  untilPaint: false,
  overdueOnly: false,
  // What has happened so far:
  painted: false,
  toldToYield: false,
};

let time = 0;
let hasWork = false;
/** The slice that the core has asked for. @type {(() => void) | undefined} */
let requestedSlice;
let sliceEnding = 0;
/** @type {unknown[]} */
let logged = [];
let muted = false;
/** @type {typeof FULL_FLUSH | null} */
let flushing = null;

// No timer is needed, since `unstable_advanceTime` asks the core what has come due.
const queue = connectScheduler({
  now: () => time,
  requestSlice(run) {
    requestedSlice = run;
    hasWork = true;
  },
  setTimer() {},
  clearTimer() {},
});
const { api } = queue;
observe(queue, {
  taskEnded: fitSliceToGoal,
  sliceEnded(kind) {
    sliceEnding = kind;
  },
});

export const {
  unstable_ImmediatePriority,
  unstable_UserBlockingPriority,
  unstable_NormalPriority,
  unstable_LowPriority,
  unstable_IdlePriority,
  unstable_Profiling,
  unstable_now,
  unstable_scheduleCallback,
  unstable_cancelCallback,
  unstable_getCurrentPriorityLevel,
  unstable_runWithPriority,
  unstable_next,
  unstable_wrapCallback,
} = api;

function isGoalReached() {
  if (!flushing) return false;
  const { logLength, untilPaint, painted } = flushing;
  return logged.length >= logLength || (untilPaint && painted);
}

/** A slice without any time left runs only overdue tasks. */
function fitSliceToGoal() {
  const usedUp = flushing?.overdueOnly || isGoalReached();
  queue.configure({ sliceLength: usedUp ? 0 : Infinity });
}

/** A continuation ends a slice, but not a flush. @param {typeof FULL_FLUSH} goal */
function runSlices(goal) {
  while (requestedSlice) {
    const run = requestedSlice;
    requestedSlice = undefined;
    fitSliceToGoal();
    run();
    if (sliceEnding !== C.SW_STEP_CONTINUATION) return;
    if (goal.untilPaint) {
      // On a real host the browser may paint now.
      goal.painted = true;
      if (goal.toldToYield) return;
    }
  }
}

/** @param {string} action */
function refuseDuringFlush(action) {
  if (flushing) throw new Error(`The mock scheduler cannot ${action}: it is already flushing`);
}

/**
 * Runs tasks until the goal is reached or no task is ready.
 * @param {Partial<typeof FULL_FLUSH>} goal
 * @returns {boolean} Whether there was work.
 */
function flush(goal) {
  refuseDuringFlush('flush');
  if (!hasWork) return false;
  flushing = { ...FULL_FLUSH, ...goal };
  try {
    runSlices(flushing);
  } finally {
    flushing = null;
    hasWork = requestedSlice !== undefined;
  }
  return true;
}

/** Whether the flush under way has reached its goal. The time does not count. */
export function unstable_shouldYield() {
  if (!flushing || !isGoalReached()) return false;
  flushing.toldToYield = true;
  return true;
}

/** Ends an `unstable_flushUntilNextPaint`, and no other flush. */
export function unstable_requestPaint() {
  if (flushing) flushing.painted = true;
}

/**
 * Does nothing, since a flush has no length in time.
 * @type {(fps?: number) => void}
 */
export const unstable_forceFrameRate = () => {};

/** Whether a flush has something to do. Delayed tasks count once their start has come. */
export function unstable_hasPendingWork() {
  return hasWork;
}

/**
 * Runs every ready task.
 * @returns {boolean} Whether there was work.
 */
export function unstable_flushAllWithoutAsserting() {
  return flush({});
}

/** Runs every ready task, and throws if the log holds anything before or after. */
export function unstable_flushAll() {
  if (logged.length > 0) {
    throw new Error('unstable_flushAll needs an empty log: read it with unstable_clearLog first');
  }
  flush({});
  if (logged.length > 0) {
    throw new Error(
      'A task logged during unstable_flushAll: use unstable_flushAllWithoutAsserting, then read the log',
    );
  }
}

/**
 * Runs tasks until the log holds `count` values.
 * @param {number} count -1 for no limit.
 */
export function unstable_flushNumberOfYields(count) {
  flush({ logLength: count === -1 ? Infinity : count });
}

/**
 * Runs tasks until one requests a paint or returns a continuation.
 * @returns {false}
 */
export function unstable_flushUntilNextPaint() {
  flush({ untilPaint: true });
  return false;
}

/** Runs the overdue tasks. */
export function unstable_flushExpired() {
  flush({ overdueOnly: true });
}

/** Strict Mode renders twice. React marks the second time in one of these two ways. */
const isMuted = () => muted || console.log.name === 'disabledLog';

/**
 * While disabled, `log` and `unstable_advanceTime` do nothing. React calls this.
 * @param {boolean} disabled
 */
export function unstable_setDisableYieldValue(disabled) {
  muted = disabled;
}

/**
 * Moves the clock. It runs no task.
 * @param {number} milliseconds
 */
export function unstable_advanceTime(milliseconds) {
  if (typeof milliseconds !== 'number' || Number.isNaN(time + milliseconds)) {
    throw new TypeError('unstable_advanceTime takes a number of milliseconds');
  }
  if (isMuted()) return;
  time += milliseconds;
  queue.fireTimer();
}

/**
 * Adds a value to the log.
 * @param {unknown} value
 */
export function log(value) {
  if (!isMuted()) logged.push(value);
}

/** Empties the log, and returns what it held. */
export function unstable_clearLog() {
  const values = logged;
  logged = [];
  return values;
}

/** Cancels every task, empties the log and sets the clock to 0. */
export function reset() {
  refuseDuringFlush('reset');
  queue.cancelAll();
  // Nothing is left to run, but the core may be waiting for the slice that it asked for.
  flush({});
  time = 0;
  logged = [];
}
