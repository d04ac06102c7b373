// The types that users of `slicewise/worker` see.

/** @import { Result, TaskOptions } from '../tasks/types.js' */

/**
 * The `this` of a served function. It fits as a job's options.
 * @typedef {object} CallContext
 * @property {AbortSignal} signal Aborts when the caller's signal does.
 * @property {(done: number, total?: number | undefined) => void} onProgress Reports to the caller.
 */

/**
 * `transfer` lists what is moved to the worker and not copied, as for `postMessage`.
 * @typedef {TaskOptions & { transfer?: readonly object[] | undefined }} CallOptions
 */

/**
 * A browser's `Worker`, or that of `node:worker_threads`.
 * @typedef {{ postMessage(message: any, transfer?: any): void, terminate(): unknown }} AnyWorker
 */

/** @typedef {Record<string, (...args: any[]) => any>} AnyFunctions */

/**
 * What `call` takes after the name. The arguments may be left out if the function needs none.
 * @template F
 * @typedef {F extends (...args: infer Args) => unknown
 *   ? [] extends Args
 *     ? [args?: Readonly<Args>, options?: CallOptions]
 *     : [args: Readonly<Args>, options?: CallOptions]
 *   : never} CallArguments
 */

/**
 * @template F
 * @typedef {F extends (...args: any[]) => infer R ? (0 extends 1 & R ? any : Result<R>) : never} CallResult
 */

/**
 * What `connect` and `pool` give.
 * @template Functions
 * @typedef {object} Client
 * @property {<Name extends keyof Functions & string>(
 *   name: Name, ...rest: CallArguments<Functions[Name]>
 * ) => Promise<CallResult<Functions[Name]>>} call Runs a served function, as a job.
 * @property {() => void} close Terminates the workers, and rejects the open calls and all later ones.
 */

export {};
