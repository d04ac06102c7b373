// The glue: it keeps the callbacks, reads the clock, and does what the C core says.
import * as C from '#constants';
import { instantiate } from '#core-engine';
import { watchFrames } from './frames.js';
import { watchInput } from './input.js';
import { connectJobs } from './jobs.js';
import { knownPriority, priorityApi } from './priorities.js';
import { refusal } from './refusal.js';
import { createTaskTable } from './task-table.js';

/** @import { CallbackNode, Host, Scheduler } from './types.js' */

/**
 * @param {Host} host
 * @param {boolean} [withFrames] Whether slices follow the browser's frames and the user's input.
 */
export function connectScheduler(host, withFrames) {
  const engine = instantiate();
  const core = engine.exports;
  core.init();
  const timeouts = [0, 1, 2, 3, 4, 5].map(core.timeout);
  const { now } = host;

  const table = createTaskTable();
  const { tasks, newId, slotOf } = table;
  const current = {
    priority: /** @type {number} */ (C.SW_PRIORITY_NORMAL),
    observer: /** @type {import('./observers.js').Observer | null} */ (null),
  };
  /** @type {any} */
  let timer;
  const frames = withFrames ? watchFrames(core, now, () => carryOut(core.request())) : undefined;
  const listenIfWanted = withFrames ? watchInput(core, host) : undefined;

  function schedulePerformWorkUntilDeadline() {
    listenIfWanted?.();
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
      } else if (request === C.SW_REQUEST_FRAME) {
        frames?.request();
      }
    } catch (error) {
      core.requestFailed();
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
    for (let slot = core.promote(time); slot; slot = core.promote(time)) becameReady(slot);
    carryOut(core.timerFired());
  }

  /** @param {unknown} [isLast] True for the last slice. A host may pass anything else. */
  function performWorkUntilDeadline(isLast) {
    let time = now();
    let step = core.beginSlice(time, isLast === true);
    if (step < 0) return;
    const outerPriority = current.priority;
    try {
      if (current.observer) current.observer.sliceStarted(time, core.frameWait());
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
        step = core.next(ending, time);
      }
    } finally {
      current.priority = outerPriority;
      const kind = step & C.SW_TAG_MASK;
      // The core has ended the slice with its last step, unless a task threw.
      const request = kind < C.SW_STEP_BECAME_READY ? step >> C.SW_TAG_BITS : core.endSlice();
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
    const answer = core.schedule(C.SW_PLAIN_TASK, priority, time, delay);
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
    const request = core.cancel(slot);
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

  /** A length that the user has chosen holds after input too. @param {number} length */
  const setSliceLength = (length) => core.setSliceLength(length, length);

  /** @param {number} fps */
  function forceFrameRate(fps) {
    if (fps < 0 || fps > 125) console.error('forceFrameRate takes from 0 to 125 frames a second');
    else if (fps > 0) setSliceLength(Math.floor(1000 / fps));
    else core.setSliceLength(C.SW_DEFAULT_SLICE_MS, C.SW_SLICE_AFTER_INPUT_MS);
  }

  /** @type {Scheduler} */
  const api = Object.assign(priorityApi(current), {
    unstable_Profiling: null,
    unstable_now: now,
    unstable_scheduleCallback: scheduleCallback,
    unstable_cancelCallback: cancelCallback,
    unstable_shouldYield: () => core.shouldYield(now()) !== 0,
    unstable_requestPaint: () => core.requestPaint(),
    unstable_forceFrameRate: forceFrameRate,
  });

  return {
    .../** @type {import('./core.js').Questions} */ (core),
    api,
    current,
    now,
    jobs: connectJobs(core, now, table, drop, carryOut),

    /** Whether the core runs as WebAssembly or as JavaScript, and why. */
    engine: /** @type {Omit<typeof engine, 'exports'>} */ (engine),

    /**
     * @param {object} settings
     * @param {number | undefined} [settings.sliceLength]
     * @param {boolean | undefined} [settings.yieldWhenOverdue]
     * @param {number | undefined} [settings.keepFrames] An `SW_KEEP_FRAMES_`.
     */
    configure({ sliceLength, yieldWhenOverdue, keepFrames }) {
      if (sliceLength !== undefined) setSliceLength(sliceLength);
      if (yieldWhenOverdue !== undefined) core.setYieldWhenOverdue(yieldWhenOverdue);
      if (keepFrames !== undefined) frames?.keep(keepFrames);
    },

    /** Repeats the last request, which the host may have lost. A spare slice does no harm. */
    askAgain() {
      core.requestFailed();
      carryOut(core.request());
    },

    /** Gives new jobs their turn now, because the page goes away. */
    runLastSlice: () => performWorkUntilDeadline(true),

    /** Does what the host's timer would: delayed tasks whose start has come become ready. */
    fireTimer: handleTimeout,

    /** Cancels every plain task. */
    cancelAll() {
      tasks.forEach((task, slot) => {
        if (!task) return;
        task.callback = null;
        drop(slot);
      });
    },
  };
}

/**
 * One scheduler, as the package's entries use it. `api` has the exports of `scheduler`.
 * @typedef {ReturnType<typeof connectScheduler>} Queue
 */
