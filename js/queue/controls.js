// What the package's other entries ask of a queue. The main entry does not load this.
import * as C from '#constants';

/** @import { Queue } from './scheduler.js' */

/** @param {Queue} queue */
export function controlsOf({ inside }) {
  const { engine, tasks, drop, handleTimeout } = inside;
  const core = engine.exports;
  return {
    /** Whether the core runs as WebAssembly or as JavaScript, and why. */
    describeEngine: () => ({ name: engine.name, reason: engine.reason }),

    /** @param {{ sliceLength?: number | undefined, yieldWhenOverdue?: boolean | undefined }} settings */
    configure({ sliceLength, yieldWhenOverdue }) {
      if (sliceLength !== undefined) core[C.SW_CALL_SET_SLICE_LENGTH](sliceLength);
      if (yieldWhenOverdue !== undefined) core[C.SW_CALL_SET_YIELD_WHEN_OVERDUE](yieldWhenOverdue);
    },

    /** How many tasks are delayed, ready or running. */
    pending: core[C.SW_CALL_PENDING],

    /** The time from a task's start to its deadline, by its priority. */
    timeout: core[C.SW_CALL_TIMEOUT],

    /** Not 0 once the slice is used up at this time. */
    shouldYield: core[C.SW_CALL_SHOULD_YIELD],

    /** `SW_RESUME_NOW`, or the kind of job to queue: see sw_core_resumption. */
    resumption: core[C.SW_CALL_RESUMPTION],

    /** The size of a loop's next batch, or 0 once the slice is used up. */
    nextBatch: core[C.SW_CALL_NEXT_BATCH],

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
