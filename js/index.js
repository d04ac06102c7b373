// The main entry: exactly the exports of the `scheduler` package.
import { nativeScheduler } from './queue/hosts.js';
import { queue } from './queue/page.js';

/** @typedef {import('./queue/types.js').CallbackNode} CallbackNode */
/** @typedef {import('./queue/types.js').FrameCallbackType} FrameCallbackType */

// In React Native, React's tasks must go to the app's own scheduler.
export const {
  unstable_ImmediatePriority,
  unstable_UserBlockingPriority,
  unstable_NormalPriority,
  unstable_LowPriority,
  unstable_IdlePriority,
  unstable_now,
  unstable_scheduleCallback,
  unstable_cancelCallback,
  unstable_shouldYield,
  unstable_requestPaint,
  unstable_getCurrentPriorityLevel,
} = nativeScheduler() || queue.api;

// That scheduler lacks these, and may throw when it is asked for one.
export const {
  unstable_Profiling,
  unstable_forceFrameRate,
  unstable_runWithPriority,
  unstable_next,
  unstable_wrapCallback,
} = queue.api;
