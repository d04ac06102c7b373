// The types that users of `slicewise/tasks` see.

/**
 * A name, or a number from 1 to 5 as in the main entry. 'user-visible' is the browser's name for
 * 'normal'. 'background' is 'idle', and also waits until the page has no other task.
 * @typedef {'immediate' | 'user-blocking' | 'normal' | 'user-visible' | 'low' | 'idle' | 'background' | import('./levels.js').Level} Priority
 */

/** @typedef {(done: number, total: number | undefined) => void} ProgressListener */

/**
 * @typedef {object} TaskOptions
 * @property {Priority | undefined} [priority] By default the signal's priority, or else 'normal'.
 * @property {number | undefined} [delay] Milliseconds until the work may start.
 * @property {AbortSignal | null | undefined} [signal] Stops the work, and rejects with its reason.
 * @property {string | undefined} [name] For traces; by default, the name of the work's function.
 * @property {number | undefined} [maxBatch] The most items between two reads of the clock.
 * @property {ProgressListener | undefined} [onProgress] Called about once a frame, and at the end.
 */

/**
 * `concurrency` is the most async calls that run at once.
 * @typedef {TaskOptions & { concurrency?: number | undefined }} LoopOptions
 */

/** @typedef {TaskOptions & { concurrency: number }} ConcurrentOptions */

/**
 * A visitor's third argument under `concurrency`. The first error, or an abort, aborts the signal.
 * @typedef {{ signal: AbortSignal }} CallContext
 */

/**
 * `size` is the number of indexes in each range but the last. By default the job chooses.
 * @typedef {TaskOptions & { size?: number | undefined }} RangeOptions
 */

/**
 * @typedef {object} YieldOptions
 * @property {Priority | undefined} [priority] By default the signal's, or else the current one.
 * @property {AbortSignal | null | undefined} [signal] Rejects with its reason, as the calling job's
 *   signal does. With null, neither counts.
 * @property {string | undefined} [name] For traces; by default, the name of the calling job.
 * @property {number | undefined} [maxBatch] Ignored, so that a job's options fit.
 * @property {ProgressListener | undefined} [onProgress] Ignored, so that a job's options fit.
 */

/**
 * @typedef {object} PaintOptions
 * @property {AbortSignal | null | undefined} [signal] Rejects with its reason.
 * @property {ProgressListener | undefined} [onProgress] Ignored, so that the context of `useTask` fits.
 */

/**
 * @typedef {object} LatestOptions
 * @property {boolean | undefined} [finish] Whether running work finishes and gives its result, in
 *   place of being aborted. Then only the newest input runs.
 */

/**
 * What `latest` makes. `abort` ends the calls that have not ended, and they resolve to `undefined`.
 * @template {unknown[]} Args
 * @template T
 * @typedef {((...args: Args) => Promise<T | undefined>) & { abort(): void }} LatestFunction
 */

/**
 * @typedef {AbortSignal & {
 *   readonly priority: Priority,
 *   onprioritychange: ((event: Event & { previousPriority: Priority }) => void) | null,
 * }} JobSignal
 */

/**
 * What a loop can visit.
 * @template T
 * @typedef {Iterable<T> | AsyncIterable<T> | ReadableStream<T>} Items
 */

/**
 * Text, or its bytes in UTF-8.
 * @typedef {string | ArrayBuffer | ArrayBufferView | Blob | Response | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>} Input
 */

/** @typedef {ArrayBufferView & ArrayLike<number | bigint>} TypedArray */

/**
 * @typedef {object} Settings
 * @property {number | undefined} [sliceLength] In milliseconds. Until it is set, slices last 5,
 *   and those of jobs 1 while input is recent.
 * @property {boolean | undefined} [yieldWhenOverdue] Whether a used-up slice ends even though the
 *   next task is overdue; false at first, as in `scheduler`.
 * @property {'jobs' | 'all' | 'none' | undefined} [keepFrames] Which work waits for a frame
 *   that is due; 'jobs' at first. With 'all', React's transitions do so too.
 */

/**
 * The value of work that gives a `T`.
 * @template T
 * @typedef {T extends Generator<unknown, infer R, any> ? Awaited<R>
 *   : T extends AsyncGenerator<unknown, infer R, any> ? R
 *   : T extends Iterator<unknown, infer R, any> & Iterable<unknown> ? IteratorValue<T, R>
 *   : T extends AsyncIterator<unknown, infer R, any> & AsyncIterable<unknown> ? IteratorValue<T, R>
 *   : Awaited<T>} Result
 */

/**
 * A generator is often typed as `IterableIterator`. An iterator that has no `throw` is a value, and
 * so is a built-in one, such as an array's, whose return type `R` is `undefined`.
 * @template T, R
 * @typedef {'throw' extends keyof T
 *   ? ([R, unknown] extends [undefined, R] ? R : [R] extends [undefined] ? T : Awaited<R>)
 *   : T} IteratorValue
 */

export {};
