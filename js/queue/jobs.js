// Jobs on a queue: the glue for src/scheduler/jobs.h. `slicewise/tasks` and C programs both use it.
import * as C from '#constants';
import { refusal } from './refusal.js';

/**
 * A job keeps this record, and so its id, from its start to its end. `startTime` is when it last
 * became ready. `slot` is 0 while the core does not know the job.
 * @typedef {import('./types.js').CallbackNode & JobFields} JobRecord
 */

/**
 * @typedef {object} JobFields
 * @property {string} name
 * @property {number} slot
 * @property {boolean} hasHadTurn
 * @property {boolean} onlyWakes Its turn does no work, and lets async code go on after the slice.
 * @property {boolean} hasOneTurn It is done after its turn, and waits only to end the slice.
 */

/**
 * @param {import('./core.js').Core} core
 * @param {() => number} now
 * @param {ReturnType<typeof import('./task-table.js').createTaskTable>} table
 * @param {(slot: number) => void} drop
 * @param {(request: number) => void} carryOut
 */
export function connectJobs(core, now, { tasks, newId }, drop, carryOut) {
  /**
   * Makes a job, and does not queue it.
   * @param {number} priority From 1 to 5.
   * @param {(time: number) => number} turn Works, and returns an `SW_ENDING_`.
   * @param {string} name For traces.
   */
  function create(priority, turn, name) {
    /** @param {number} time */
    function takeTurn(time) {
      let ending = /** @type {number} */ (C.SW_ENDING_DONE);
      job.hasHadTurn = true;
      try {
        ending = turn(time);
      } finally {
        if (ending === C.SW_ENDING_DONE) job.slot = 0;
      }
      // A waiting job is held only by whoever can wake it.
      if (job.slot && ending !== C.SW_ENDING_WAIT) tasks[job.slot] = job;
      job.startTime = now();
      return ending;
    }
    /** @type {JobRecord} */
    const job = {
      id: newId(0),
      callback: takeTurn,
      priorityLevel: priority,
      startTime: 0,
      expirationTime: 0,
      sortIndex: 0,
      name,
      slot: 0,
      hasHadTurn: false,
      onlyWakes: false,
      hasOneTurn: false,
    };
    return job;
  }

  /**
   * Queues a new or cancelled job, or wakes a waiting one. Throws a RangeError if the queue cannot
   * grow, and passes on an error of the host, after which the job is queued all the same.
   * @param {JobRecord} job
   * @param {number} kind `SW_FRESH_JOB` or `SW_PAUSED_JOB`.
   * @param {number} delay Must be 0 for a waiting job.
   */
  function enqueue(job, kind, delay) {
    const time = now();
    let request;
    if (job.slot) {
      request = core.wake(job.slot, kind, time);
    } else {
      const isNew = kind === C.SW_FRESH_JOB && !job.hasHadTurn && !job.onlyWakes;
      const answer = core.schedule(isNew ? C.SW_NEW_JOB : kind, job.priorityLevel, time, delay);
      if (answer <= 0) throw refusal(answer);
      job.slot = answer >> C.SW_TAG_BITS;
      request = answer & C.SW_TAG_MASK;
    }
    job.startTime = time + delay;
    tasks[job.slot] = job;
    carryOut(request);
  }

  /**
   * @param {JobRecord} job In any state.
   * @param {number} priority From 1 to 5.
   * @returns {boolean} False, and nothing changes, when there is no memory.
   */
  function setPriority(job, priority) {
    const before = job.slot;
    const slot = before && core.setPriority(before, priority);
    if (slot !== before) {
      if (!slot) return false;
      tasks[before] = null;
      tasks[slot] = job;
      job.slot = slot;
    }
    job.priorityLevel = priority;
    return true;
  }

  /** Takes a job off the queue, in any state. @param {JobRecord} job */
  function cancel(job) {
    const { slot } = job;
    job.slot = 0;
    if (slot) drop(slot);
  }

  return { create, enqueue, setPriority, cancel };
}
