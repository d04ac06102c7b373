// Turns an observer's calls into reports of the steps that took too long, and keeps nothing.
import * as C from '#constants';
import { knownPriority } from '../queue/priorities.js';
import { inMicrotask } from '../shared/microtask.js';
import { nameOf } from '../shared/names.js';

/** @typedef {import('./recorder.js').Task} Task */

/**
 * @param {() => number} now
 * @param {number} threshold
 * @param {(step: import('./types.js').LongStep) => void} callback
 * @returns {Partial<import('../queue/observers.js').Observer>}
 */
export function longStepObserver(now, threshold, callback) {
  /** @type {{ task: Task, work: unknown, start: number, microtasksStart?: number } | undefined} */
  let running;

  /** @param {Task} task @param {unknown} work Its callback. @param {number} length */
  function check(task, work, length) {
    if (length <= threshold) return;
    const name = task.name ?? nameOf(work);
    // An observer must not call users' code in the middle of the work loop.
    inMicrotask(() => callback({ name, priority: knownPriority(task.priorityLevel), length }));
  }

  /** @param {number} time */
  function endTurn(time) {
    if (running) check(running.task, running.work, time - running.start);
    running = undefined;
  }

  let resumptions = 0;

  /**
   * A C job under JSPI ends its turn at once, and works in the microtasks that the turn has queued.
   * @param {NonNullable<typeof running>} turn
   */
  function checkMicrotasks(turn) {
    const before = resumptions;
    inMicrotask(() => {
      const { task, work, microtasksStart = Infinity } = turn;
      if (resumptions === before) check(task, work, now() - microtasksStart);
    });
  }

  return {
    taskStarted(task, start) {
      const turn = { task, work: task.callback, start };
      running = turn;
      if ('slot' in task) inMicrotask(() => Object.assign(turn, { microtasksStart: now() }));
    },
    taskEnded(_task, time, ending) {
      if (running && ending === C.SW_ENDING_WAIT) checkMicrotasks(running);
      endTurn(time);
    },
    jobResumed(job, time) {
      resumptions++;
      check(job, undefined, time - job.startTime);
    },
    sliceEnded() {
      // A task that is still running has thrown.
      if (running) endTurn(now());
    },
  };
}
