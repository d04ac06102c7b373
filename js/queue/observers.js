// Lets several listeners share the glue's one observer, which stays null while there is none.

/** @import { Queue } from './scheduler.js' */
/** @import { CallbackNode } from './types.js' */

/**
 * An observer is called in the middle of the work loop: it must not throw, schedule or cancel.
 * @typedef {object} Observer
 * @property {() => void} cancelled
 * @property {(time: number, frameWait: number) => void} sliceStarted
 *   With how long the slice has waited for a frame.
 * @property {(task: CallbackNode, time: number, overdue: boolean) => void} taskStarted
 *   The task still has its callback.
 * @property {(task: CallbackNode, time: number, ending?: number) => void} taskEnded
 *   With an `SW_ENDING_`. Not called when the task throws.
 * @property {(job: CallbackNode, time: number, ending: number) => void} jobResumed
 *   A job has worked in a microtask after the slice, from its `startTime` until `time`.
 * @property {(kind: number) => void} sliceEnded
 *   With the kind of the core's last step: why the slice is over, or a run if that task threw.
 */

/** The queues behind the schedulers of `slicewise/create`. @type {WeakMap<object, Queue>} */
export const createdQueues = new WeakMap();

/** @type {WeakMap<Queue, Set<Partial<Observer>>>} */
const listenersOf = new WeakMap();

/**
 * @param {Set<Partial<Observer>>} listeners
 * @param {Queue} queue
 * @returns {Observer}
 */
function broadcastTo(listeners, queue) {
  return {
    cancelled() {
      for (const listener of listeners) listener.cancelled?.();
    },
    sliceStarted(time, frameWait) {
      for (const listener of listeners) listener.sliceStarted?.(time, frameWait);
    },
    taskStarted(task, time, overdue) {
      // A job's deadline moves with every pause, and only the core follows that.
      const { slot } = /** @type {{ slot?: number }} */ (task);
      if (slot) task.expirationTime = queue.deadline(slot);
      const isLate = slot ? task.expirationTime <= time : overdue;
      for (const listener of listeners) listener.taskStarted?.(task, time, isLate);
    },
    taskEnded(task, time, ending) {
      for (const listener of listeners) listener.taskEnded?.(task, time, ending);
    },
    jobResumed(job, time, ending) {
      for (const listener of listeners) listener.jobResumed?.(job, time, ending);
    },
    sliceEnded(kind) {
      for (const listener of listeners) listener.sliceEnded?.(kind);
    },
  };
}

/**
 * @param {Queue} queue
 * @param {Partial<Observer>} listener
 * @returns {() => void} Stops listening.
 */
export function observe(queue, listener) {
  const listeners = listenersOf.get(queue) ?? new Set();
  listenersOf.set(queue, listeners.add(listener));
  queue.current.observer ??= broadcastTo(listeners, queue);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) queue.current.observer = null;
  };
}
