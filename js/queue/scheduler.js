// The glue: it keeps the callbacks, reads the clock, and does what the C core says.
import * as C from '#constants';
import { instantiate } from '#core-engine';
import { knownPriority, priorityApi } from './priorities.js';
import { Task } from './task.js';

/** @import { CallbackNode, Host, Scheduler } from './types.js' */

/** @param {Host} host */
export function connectScheduler(host) {
  const engine = instantiate();
  const core = engine.exports;
  const { schedule, cancel, next, shouldYield } = core;
  core.init();
  const timeouts = [0, 1, 2, 3, 4, 5].map(core.timeout);
  const { now } = host;

  /** By slot, while pending. @type {(Task | null)[]} */
  const tasks = [null];
  const current = {
    priority: /** @type {number} */ (C.SW_PRIORITY_NORMAL),
    observer: /** @type {import('./observers.js').Observer | null} */ (null),
  };
  let lastId = 0;
  /** @type {any} */
  let timer;

  function schedulePerformWorkUntilDeadline() {
    host.requestSlice(performWorkUntilDeadline);
  }

  /** @param {number} request */
  function carryOut(request) {
    try {
      if (request === C.SW_REQUEST_SLICE) {
        schedulePerformWorkUntilDeadline();
      } else if (request === C.SW_REQUEST_SET_TIMER) {
        if (timer !== undefined) host.clearTimer(timer);
        timer = host.setTimer(handleTimeout, core.timerDelay(now()));
      } else if (request === C.SW_REQUEST_HOLD_TIMER) {
        timer?.ref?.();
      } else if (request === C.SW_REQUEST_RELEASE_TIMER) {
        timer?.unref?.();
      }
    } catch (error) {
      core.requestFailed();
      throw error;
    }
  }

  /** @param {number} slot */
  function becameReady(slot) {
    const task = /** @type {Task} */ (tasks[slot]);
    if (task.callback === null) cancelCallback(task);
    else task.sortIndex = task.expirationTime;
  }

  function handleTimeout() {
    timer = undefined;
    core.timerFired();
    const time = now();
    for (let slot = core.promote(time); slot; slot = core.promote(time)) becameReady(slot);
    carryOut(core.request());
  }

  function performWorkUntilDeadline() {
    let time = now();
    if (!core.beginSlice(time)) return;
    const outerPriority = current.priority;
    let step = 0;
    try {
      current.observer?.sliceStarted(time);
      for (step = next(time); step > C.SW_TAG_MASK; step = next(time)) {
        const slot = step >> C.SW_TAG_BITS;
        const kind = step & C.SW_TAG_MASK;
        if (kind === C.SW_STEP_BECAME_READY) {
          becameReady(slot);
          continue;
        }
        // Out of `tasks` while it runs, so that cancelling it only clears its callback.
        const task = /** @type {Task} */ (tasks[slot]);
        tasks[slot] = null;
        const { callback } = task;
        if (typeof callback !== 'function') continue;

        const overdue = kind === C.SW_STEP_RUN_OVERDUE;
        current.observer?.taskStarted(task, time, overdue);
        task.callback = null;
        current.priority = task.priorityLevel;
        const continuation = callback(overdue);
        time = now();
        if (typeof continuation === 'function') {
          task.callback = continuation;
          tasks[slot] = task;
          core.continues();
        }
        current.observer?.taskEnded(task, time);
      }
    } finally {
      current.priority = outerPriority;
      core.endSlice();
      current.observer?.sliceEnded(step & C.SW_TAG_MASK);
      carryOut(core.request());
    }
  }

  /** @type {Scheduler['unstable_scheduleCallback']} */
  function scheduleCallback(priorityLevel, callback, options) {
    const time = now();
    const asked = typeof options === 'object' ? options?.delay : 0;
    const delay = typeof asked === 'number' && asked > 0 ? asked : 0;
    const priority = knownPriority(priorityLevel);
    const answer = schedule(priority, time, delay);
    if (answer === 0) {
      const full = core.pending() === C.SW_MAX_TASKS;
      const cause = full ? `the limit of ${C.SW_MAX_TASKS} tasks is reached` : 'out of memory';
      throw new RangeError(`Slicewise cannot queue this task: ${cause}`);
    }

    const slot = answer >> C.SW_TAG_BITS;
    const start = time + delay;
    const deadline = start + timeouts[priority];
    const task = new Task(slot, ++lastId, callback, priorityLevel, start, deadline, start > time);
    tasks[slot] = task;
    current.observer?.scheduled(task, time);
    if (answer & C.SW_TAG_MASK) carryOut(answer & C.SW_TAG_MASK);
    return task;
  }

  /** @param {CallbackNode} task */
  function cancelCallback(task) {
    task.callback = null;
    const slot = Task.slotOf(task);
    if (tasks[slot] !== task) return;
    tasks[slot] = null;
    const request = cancel(slot);
    current.observer?.cancelled(task);
    if (request) carryOut(request);
  }

  /** @param {number} fps */
  function forceFrameRate(fps) {
    if (fps < 0 || fps > 125) console.error('forceFrameRate takes from 0 to 125 frames a second');
    else core.setSliceLength(fps > 0 ? Math.floor(1000 / fps) : C.SW_DEFAULT_SLICE_MS);
  }

  /** @type {Scheduler} */
  const api = {
    ...priorityApi(current),
    unstable_Profiling: null,
    unstable_now: now,
    unstable_scheduleCallback: scheduleCallback,
    unstable_cancelCallback: cancelCallback,
    unstable_shouldYield: () => shouldYield(now()) !== 0,
    unstable_requestPaint: () => core.requestPaint(),
    unstable_forceFrameRate: forceFrameRate,
  };
  return { api, engine, tasks, current };
}

/**
 * A scheduler with its insides, for the package's own entries.
 * @typedef {ReturnType<typeof connectScheduler>} Queue
 */
