// The glue: it keeps the callbacks, reads the clock, and does what the C core says.
import * as C from '#constants';
import { instantiate } from '#core-engine';
import { knownPriority, priorityApi } from './priorities.js';
import { createTaskTable } from './task-table.js';

/** @import { CallbackNode, Host, Scheduler } from './types.js' */

/** @param {number} answer One of the core's refusals. */
export function refusal(answer) {
  const full = answer === C.SW_REFUSED_FULL;
  const cause = full ? `the limit of ${C.SW_MAX_TASKS} tasks is reached` : 'out of memory';
  return new RangeError(`Slicewise cannot queue this task: ${cause}`);
}

/** @param {Host} host */
export function connectScheduler(host) {
  const engine = instantiate();
  const core = engine.exports;
  const schedule = core[C.SW_CALL_SCHEDULE];
  const cancel = core[C.SW_CALL_CANCEL];
  const beginSlice = core[C.SW_CALL_BEGIN_SLICE];
  const next = core[C.SW_CALL_NEXT];
  const shouldYield = core[C.SW_CALL_SHOULD_YIELD];
  core[C.SW_CALL_INIT]();
  const timeouts = [0, 1, 2, 3, 4, 5].map(core[C.SW_CALL_TIMEOUT]);
  const { now } = host;

  const { tasks, newId, slotOf } = createTaskTable();
  const current = {
    priority: /** @type {number} */ (C.SW_PRIORITY_NORMAL),
    observer: /** @type {import('./observers.js').Observer | null} */ (null),
  };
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
        timer = host.setTimer(handleTimeout, core[C.SW_CALL_TIMER_DELAY](now()));
      } else if (request === C.SW_REQUEST_HOLD_TIMER) {
        timer?.ref?.();
      } else if (request === C.SW_REQUEST_RELEASE_TIMER) {
        timer?.unref?.();
      }
    } catch (error) {
      core[C.SW_CALL_REQUEST_FAILED]();
      throw error;
    }
  }

  /** @param {number} slot */
  function becameReady(slot) {
    const task = /** @type {CallbackNode} */ (tasks[slot]);
    if (task.callback === null) drop(slot);
    else task.sortIndex = task.expirationTime;
  }

  function handleTimeout() {
    timer = undefined;
    const time = now();
    for (let slot = core[C.SW_CALL_PROMOTE](time); slot; slot = core[C.SW_CALL_PROMOTE](time))
      becameReady(slot);
    carryOut(core[C.SW_CALL_TIMER_FIRED]());
  }

  function performWorkUntilDeadline() {
    let time = now();
    let step = beginSlice(time);
    if (step < 0) return;
    const outerPriority = current.priority;
    try {
      if (current.observer) current.observer.sliceStarted(time);
      while ((step & C.SW_TAG_MASK) >= C.SW_STEP_BECAME_READY) {
        const slot = step >> C.SW_TAG_BITS;
        const kind = step & C.SW_TAG_MASK;
        let ending = /** @type {number} */ (C.SW_ENDING_DONE);
        if (kind === C.SW_STEP_BECAME_READY) {
          becameReady(slot);
        } else {
          // Out of `tasks` while it runs, so that cancelling it only clears its callback.
          const task = /** @type {CallbackNode} */ (tasks[slot]);
          tasks[slot] = null;
          const { callback } = task;
          current.priority = task.priorityLevel;
          if (typeof callback === 'function') {
            const overdue = kind === C.SW_STEP_RUN_OVERDUE;
            if (current.observer) current.observer.taskStarted(task, time, overdue);
            if (kind === C.SW_STEP_RUN_JOB) {
              ending = callback(time);
            } else {
              task.callback = null;
              const continuation = callback(overdue);
              if (typeof continuation === 'function') {
                task.callback = continuation;
                tasks[slot] = task;
                ending = C.SW_ENDING_CONTINUE;
              }
            }
            time = now();
            if (current.observer) current.observer.taskEnded(task, time, ending);
          }
        }
        step = next(ending, time);
      }
    } finally {
      current.priority = outerPriority;
      const kind = step & C.SW_TAG_MASK;
      // The core has ended the slice with its last step, unless a task threw.
      const request =
        kind < C.SW_STEP_BECAME_READY ? step >> C.SW_TAG_BITS : core[C.SW_CALL_END_SLICE]();
      if (current.observer) current.observer.sliceEnded(kind);
      carryOut(request);
    }
  }

  /** @type {Scheduler['unstable_scheduleCallback']} */
  function scheduleCallback(priorityLevel, callback, options) {
    const time = now();
    const asked = typeof options === 'object' ? options?.delay : 0;
    const delay = typeof asked === 'number' && asked > 0 ? asked : 0;
    const priority = knownPriority(priorityLevel);
    const answer = schedule(C.SW_PLAIN_TASK, priority, time, delay);
    if (answer <= 0) throw refusal(answer);

    const slot = answer >> C.SW_TAG_BITS;
    const startTime = time + delay;
    const expirationTime = startTime + timeouts[priority];
    const sortIndex = startTime > time ? startTime : expirationTime;
    const task = { id: newId(slot), callback, priorityLevel, startTime, expirationTime, sortIndex };
    tasks[slot] = task;
    if (answer & C.SW_TAG_MASK) carryOut(answer & C.SW_TAG_MASK);
    return task;
  }

  /** @param {number} slot */
  function drop(slot) {
    tasks[slot] = null;
    const request = cancel(slot);
    if (current.observer) current.observer.cancelled();
    if (request) carryOut(request);
  }

  /** @param {CallbackNode} task Or a proxy of it. */
  function cancelCallback(task) {
    task.callback = null;
    const slot = slotOf(task.id);
    // If another task is in that slot, that task still has its callback.
    if (tasks[slot]?.callback === null) drop(slot);
  }

  /** @param {number} fps */
  function forceFrameRate(fps) {
    if (fps < 0 || fps > 125) console.error('forceFrameRate takes from 0 to 125 frames a second');
    else core[C.SW_CALL_SET_SLICE_LENGTH](fps > 0 ? Math.floor(1000 / fps) : C.SW_DEFAULT_SLICE_MS);
  }

  /** @type {Scheduler} */
  const api = Object.assign(priorityApi(current), {
    unstable_Profiling: null,
    unstable_now: now,
    unstable_scheduleCallback: scheduleCallback,
    unstable_cancelCallback: cancelCallback,
    unstable_shouldYield: () => shouldYield(now()) !== 0,
    unstable_requestPaint: () => core[C.SW_CALL_REQUEST_PAINT](),
    unstable_forceFrameRate: forceFrameRate,
  });
  return { api, current, inside: { engine, tasks, newId, drop, carryOut, handleTimeout } };
}

/**
 * A scheduler. Only the modules of this folder use `inside`. Other entries go through jobs.js,
 * controls.js and observers.js, which take a queue.
 * @typedef {ReturnType<typeof connectScheduler>} Queue
 */
