// The types that users of `slicewise/tasks` see.

/**
 * A name, or a number from 1 to 5 as in the main entry.
 * @typedef {'immediate' | 'user-blocking' | 'normal' | 'low' | 'idle' | number} Priority
 */

/**
 * @typedef {object} TaskOptions
 * @property {Priority | undefined} [priority] 'normal' by default.
 * @property {number | undefined} [delay] Milliseconds until the work may start.
 * @property {AbortSignal | null | undefined} [signal] Stops the work, and rejects with its reason.
 */

/**
 * @typedef {object} YieldOptions
 * @property {Priority | undefined} [priority] The current priority by default.
 * @property {AbortSignal | null | undefined} [signal] Rejects with its reason.
 */

/**
 * @typedef {object} Settings
 * @property {number | undefined} [sliceLength] In milliseconds; 5 at first.
 * @property {boolean | undefined} [yieldWhenOverdue] Whether a used-up slice ends even though the
 *   next task is overdue; false at first, as in `scheduler`.
 */

/**
 * What `run` resolves to, when its work gives a `T`.
 * @template T
 * @typedef {T extends Generator<unknown, infer R, any> ? Awaited<R>
 *   : T extends AsyncGenerator<unknown, infer R, any> ? R
 *   : Awaited<T>} Result
 */

export {};
