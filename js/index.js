// The main entry: exactly the exports of the `scheduler` package.
import exported from './queue/main-exports.js';

/** @typedef {import('./queue/types.js').CallbackNode} CallbackNode */
/** @typedef {import('./queue/types.js').FrameCallbackType} FrameCallbackType */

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
  unstable_Profiling,
  unstable_forceFrameRate,
  unstable_runWithPriority,
  unstable_next,
  unstable_wrapCallback,
} = exported;
