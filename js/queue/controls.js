// What the package's other entries ask of a queue. The main entry does not load this.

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
      if (sliceLength !== undefined) core.setSliceLength(sliceLength);
      if (yieldWhenOverdue !== undefined) core.setYieldWhenOverdue(yieldWhenOverdue);
    },

    /** How many tasks are delayed, ready or running. */
    pending: core.pending,

    /** The time from a task's start to its deadline, by its priority. */
    timeout: core.timeout,

    /** Not 0 once the slice is used up at this time. */
    shouldYield: core.shouldYield,

    /** `SW_RESUME_NOW`, or the kind of job to queue: see sw_core_resumption. */
    resumption: core.resumption,

    /** The size of a loop's next batch, or 0 once the slice is used up. */
    nextBatch: core.nextBatch,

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
