// `slicewise/unstable_post_task`: a queue of its own, whose slices start from `scheduler.postTask`.
import { defaultHost, timeoutHost } from './queue/hosts.js';
import { onPageReturn } from './queue/page-events.js';
import { connectScheduler } from './queue/scheduler.js';

/** @typedef {import('./queue/types.js').CallbackNode} CallbackNode */
/** @typedef {import('./queue/types.js').FrameCallbackType} FrameCallbackType */
/** @typedef {{ postTask(run: () => void): Promise<void> }} BrowserScheduler */

/**
 * Every slice has the browser's default priority: one slice serves tasks of all five of ours.
 * @param {BrowserScheduler} browser
 * @returns {import('./queue/types.js').Host}
 */
function postTaskHost(browser) {
  const host = timeoutHost();
  // postTask turns a task's error into a rejection, which `error` listeners would never hear of.
  /** @param {unknown} error */
  function rethrow(error) {
    host.setTimer(() => {
      throw error;
    }, 0);
  }
  return { ...host, requestSlice: (run) => browser.postTask(run).catch(rethrow) };
}

const { scheduler } = /** @type {{ scheduler?: BrowserScheduler }} */ (globalThis);
const host = typeof scheduler?.postTask === 'function' ? postTaskHost(scheduler) : defaultHost();
const queue = connectScheduler(host);
onPageReturn(queue.askAgain);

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
  unstable_shouldYield,
  unstable_requestPaint,
  unstable_forceFrameRate,
  unstable_getCurrentPriorityLevel,
  unstable_runWithPriority,
  unstable_next,
  unstable_wrapCallback,
} = queue.api;
