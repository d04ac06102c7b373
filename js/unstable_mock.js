// `slicewise/unstable_mock`: a queue for tests. The C core orders it as it does any other, but time
// moves only when the test moves it, and tasks run only during a flush.
import * as C from '#constants';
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
/** @type {unknown[]} */
let logged = [];
let muted = false;
/** @type {typeof FULL_FLUSH | null} */
let flushing = null;

// No timer is needed, since `unstable_advanceTime` asks the core what has come due.
const { api, engine, tasks, current } = connectScheduler({
  now: () => time,
  requestSlice() {
    hasWork = true;
  },
  setTimer() {},
  clearTimer() {},
});
const core = engine.exports;
core.setSliceLength(Infinity);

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

/** @param {number} slot */
function becameReady(slot) {
  const task = /** @type {CallbackNode} */ (tasks[slot]);
  if (task.callback === null) unstable_cancelCallback(task);
  else task.sortIndex = task.expirationTime;
}

/**
 * @param {number} slot
 * @param {boolean} overdue
 * @returns {boolean} Whether the task has a continuation.
 */
function runTask(slot, overdue) {
  const task = tasks[slot];
  tasks[slot] = null;
  if (typeof task?.callback !== 'function') return false;
  const { callback } = task;
  task.callback = null;
  current.priority = task.priorityLevel;
  const continuation = callback(overdue);
  if (typeof continuation !== 'function') return false;
  task.callback = continuation;
  tasks[slot] = task;
  core.putBack();
  return true;
}

/** @param {typeof FULL_FLUSH} goal */
function runTasks(goal) {
  for (let step = core.next(time); step > C.SW_TAG_MASK; step = core.next(time)) {
    const slot = step >> C.SW_TAG_BITS;
    const kind = step & C.SW_TAG_MASK;
    if (kind === C.SW_STEP_BECAME_READY) {
      becameReady(slot);
    } else if (kind === C.SW_STEP_RUN && (goal.overdueOnly || unstable_shouldYield())) {
      core.putBack();
      return;
    } else if (runTask(slot, kind === C.SW_STEP_RUN_OVERDUE) && goal.untilPaint) {
      // On a real host a continuation ends the slice, and the browser may paint.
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
 * Runs one slice, which lasts until the goal is reached or no task is ready.
 * @param {Partial<typeof FULL_FLUSH>} goal
 * @returns {boolean} Whether there was work.
 */
function flush(goal) {
  refuseDuringFlush('flush');
  if (!hasWork) return false;
  const outerPriority = current.priority;
  flushing = { ...FULL_FLUSH, ...goal };
  core.beginSlice(time);
  try {
    runTasks(flushing);
  } finally {
    flushing = null;
    current.priority = outerPriority;
    core.endSlice();
    hasWork = core.request() === C.SW_REQUEST_SLICE;
  }
  return true;
}

/** Whether the flush under way has reached its goal. The time does not count. */
export function unstable_shouldYield() {
  if (!flushing) return false;
  const { logLength, untilPaint, painted } = flushing;
  if (!(logged.length >= logLength || (untilPaint && painted))) return false;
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
  for (let slot = core.promote(time); slot; slot = core.promote(time)) becameReady(slot);
  if (core.request() === C.SW_REQUEST_SLICE) hasWork = true;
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
  for (const task of tasks) {
    if (task) unstable_cancelCallback(task);
  }
  // Nothing is left to run, but the core may be waiting for the slice that it asked for.
  flush({});
  time = 0;
  logged = [];
}
