// What a trace records. Times are in milliseconds, on the scheduler's clock.

/**
 * One host task of the scheduler.
 * @typedef {object} RecordedSlice
 * @property {number} start
 * @property {number} end
 * @property {'empty' | 'time' | 'paint' | 'continuation' | 'job' | 'error' | null} endedBy
 *   No task was ready, the time was used up, a paint was requested, a task returned a
 *   continuation, a job paused, began to wait or settled, or a task threw. Null for a slice that
 *   was still running.
 * @property {number} [frameWait] How long the slice waited for a frame before its start, with
 *   the frame's own time. Left out if the slice did not.
 */

/**
 * One call of a task's callback. A job, or a task that continues, has several runs with one id.
 * @typedef {object} RecordedRun
 * @property {number} id The task's.
 * @property {string} name The job's or the callback's, or "anonymous".
 * @property {number} priority From 1, Immediate, to 5, Idle.
 * @property {number} readyAt The task's `startTime`; for a job, when it last became ready.
 * @property {number} deadline The task's `expirationTime`.
 * @property {number} start
 * @property {number} end
 * @property {boolean} overdue
 * @property {'done' | 'continues' | 'pauses' | 'waits' | 'threw' | 'running'} outcome
 */

/**
 * Plain data, oldest first.
 * @typedef {object} Recording
 * @property {RecordedSlice[]} slices
 * @property {RecordedRun[]} runs
 * @property {number} dropped How many older slices and runs were dropped to keep these.
 */

/**
 * The runs of one name.
 * @typedef {object} SummaryRow
 * @property {string} name
 * @property {number} runs How many there were.
 * @property {number} total Their lengths, added up.
 * @property {number} longest The length of the longest.
 * @property {number} longestWait The longest that one of them was ready before it started.
 */

/**
 * A call of a task's callback, or a job's turn, that held the thread for too long.
 * @typedef {object} LongStep
 * @property {string} name The job's or the callback's, or "anonymous".
 * @property {number} priority From 1, Immediate, to 5, Idle.
 * @property {number} length
 */

export {};
