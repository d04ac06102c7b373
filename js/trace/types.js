// What a trace records. Times are in milliseconds, on the scheduler's clock.

/**
 * One host task of the scheduler.
 * @typedef {object} RecordedSlice
 * @property {number} start
 * @property {number} end
 * @property {'empty' | 'time' | 'paint' | 'continuation' | 'error' | null} endedBy
 *   No task was ready, the time was used up, a paint was requested, a task returned a
 *   continuation, or a task threw. Null for a slice that was still running.
 */

/**
 * One call of a task's callback. A task that continues has several runs with one id.
 * @typedef {object} RecordedRun
 * @property {number} id The task's.
 * @property {string} name The callback's, or "anonymous".
 * @property {number} priority From 1, Immediate, to 5, Idle.
 * @property {number} readyAt The task's `startTime`.
 * @property {number} deadline The task's `expirationTime`.
 * @property {number} start
 * @property {number} end
 * @property {boolean} overdue
 * @property {'done' | 'continues' | 'threw' | 'running'} outcome
 */

/**
 * Plain data, oldest first.
 * @typedef {object} Recording
 * @property {RecordedSlice[]} slices
 * @property {RecordedRun[]} runs
 * @property {number} dropped How many older slices and runs made way for these.
 */

export {};
