// The types that users see.

/**
 * A task's work. If it returns a function, the same task goes on with that in a later slice.
 * @typedef {(didTimeout: boolean) => FrameCallbackType | null | undefined | void} FrameCallbackType
 */

/**
 * A scheduled task. Times are in milliseconds, on the clock of `unstable_now`.
 * @typedef {object} CallbackNode
 * @property {number} id Counts from 1. Between equal deadlines, the smaller id runs first.
 * @property {any} callback A `FrameCallbackType`; null while it runs, and once done or cancelled.
 *   Loosely typed, since DefinitelyTyped's declarations of `scheduler` leave out the null.
 * @property {number} priorityLevel
 * @property {number} startTime
 * @property {number} expirationTime The deadline: the start plus the priority's timeout.
 * @property {number} sortIndex The start while the task is delayed, then the deadline.
 * @property {any} [next] Never set, here or in `scheduler`, but DefinitelyTyped declares it.
 * @property {any} [prev] Likewise.
 */

/**
 * @typedef {object} ScheduleOptions
 * @property {number | undefined} [delay] Milliseconds until the task may start.
 * @property {number | undefined} [timeout] Ignored, as in `scheduler`.
 */

/**
 * What a scheduler needs from its surroundings.
 * @typedef {object} Host
 * @property {() => number} now The time in milliseconds.
 * @property {(run: () => void) => void} requestSlice Calls `run` once, soon, in a new host task.
 * @property {(wake: () => void, delay: number) => any} setTimer Calls `wake` once after `delay`.
 *   If the handle it returns has `ref` and `unref`, it is unref'd while no task waits for it.
 * @property {(timer: any) => void} clearTimer
 * @property {() => void} [dispose] Frees what the host holds. Such a host serves one scheduler.
 */

/**
 * The functions and constants of the `scheduler` package.
 * @typedef {object} Scheduler
 * @property {1} unstable_ImmediatePriority
 * @property {2} unstable_UserBlockingPriority
 * @property {3} unstable_NormalPriority
 * @property {4} unstable_LowPriority
 * @property {5} unstable_IdlePriority
 * @property {null} unstable_Profiling
 * @property {() => number} unstable_now The time in milliseconds.
 * @property {(priorityLevel: number, callback: FrameCallbackType, options?: ScheduleOptions | null) => CallbackNode} unstable_scheduleCallback
 *   Queues a task. Throws a RangeError, and loses no other task, when the queue cannot grow.
 * @property {(task: CallbackNode) => void} unstable_cancelCallback Harmless on a finished task.
 * @property {() => boolean} unstable_shouldYield Whether the running task should let the host in.
 * @property {() => void} unstable_requestPaint Ends the slice before its next task, unless overdue.
 * @property {(fps: number) => void} unstable_forceFrameRate Makes a slice last one frame; 0 resets.
 * @property {() => number} unstable_getCurrentPriorityLevel
 * @property {<T>(priorityLevel: number, work: () => T) => T} unstable_runWithPriority
 * @property {<T>(work: () => T) => T} unstable_next Runs `work` now, at Normal priority or lower.
 * @property {<F extends (...args: any[]) => any>(callback: F) => F & (() => FrameCallbackType)} unstable_wrapCallback
 *   Binds `callback` to the current priority. The second signature is DefinitelyTyped's.
 */

export {};
