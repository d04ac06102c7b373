// The main entry in React Native. A native app has a scheduler of its own, which also runs the
// app's native work, so React's tasks are handed over to it.
import { queue } from './queue/page.js';

/** @typedef {import('./queue/types.js').CallbackNode} CallbackNode */
/** @typedef {import('./queue/types.js').FrameCallbackType} FrameCallbackType */
/** @typedef {import('./queue/types.js').Scheduler} Scheduler */

const { nativeRuntimeScheduler } = /** @type {{ nativeRuntimeScheduler?: Scheduler }} */ (
  globalThis
);

/**
 * The app's scheduler has no such function, and ours would not affect the app's tasks.
 * @param {string} name
 * @returns {() => never}
 */
const unavailable = (name) => () => {
  throw new Error(`${name} is not implemented by React Native's scheduler`);
};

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
} = nativeRuntimeScheduler ?? queue.api;

/** @type {Pick<Scheduler, `unstable_${'forceFrameRate' | 'runWithPriority' | 'next' | 'wrapCallback'}`>} */
const rest = nativeRuntimeScheduler
  ? {
      unstable_forceFrameRate: unavailable('unstable_forceFrameRate'),
      unstable_runWithPriority: unavailable('unstable_runWithPriority'),
      unstable_next: unavailable('unstable_next'),
      unstable_wrapCallback: unavailable('unstable_wrapCallback'),
    }
  : queue.api;

export const {
  unstable_forceFrameRate,
  unstable_runWithPriority,
  unstable_next,
  unstable_wrapCallback,
} = rest;

export const unstable_Profiling = null;
