// A plain delayed task, for what a job needs done while it awaits.
import { inWorkerd } from '../queue/hosts.js';
import { queue } from '../queue/page.js';

const { unstable_scheduleCallback, unstable_cancelCallback, unstable_shouldYield } = queue.api;

/**
 * @param {number} delay
 * @param {number} priority
 * @param {() => void} callback Is never called if the queue is full, or on workerd, where it could
 *   run inside another request.
 * @returns {() => void} Cancels the call.
 */
export function after(delay, priority, callback) {
  if (inWorkerd) return () => {};
  // The queue would run an overdue plain task although the slice is used up.
  /** @type {import('../queue/types.js').FrameCallbackType} */
  const jobTimer = () => (unstable_shouldYield() ? jobTimer : callback());
  try {
    const task = unstable_scheduleCallback(priority, jobTimer, { delay });
    return () => unstable_cancelCallback(task);
  } catch {
    return () => {};
  }
}
