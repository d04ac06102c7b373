// What `connect` and `pool` have in common: each call is a job, and `close` stops them all.
import { ARRAY, check, checkOptional, STRING } from '../shared/arguments.js';
import { startJob } from '../tasks/job.js';
import { JOB_OPTIONS, readOptions } from '../tasks/options.js';
import { reasonOf } from '../tasks/signals.js';
import { Writer } from './writer.js';

/** @import { Job, Plan, Steps } from '../tasks/job.js' */
/** @import { Call } from './thread.js' */
/** @import { CallOptions } from './types.js' */

/**
 * @typedef {object} Workers
 * @property {(call: Call) => Steps<unknown>} run Waits for a worker, and runs the call there.
 * @property {(error: Error) => void} end Terminates every worker.
 */

const OPTIONS = [...JOB_OPTIONS, 'transfer'];

/**
 * @template Functions
 * @param {Workers} workers
 * @returns {import('./types.js').Client<Functions>}
 */
export function createClient(workers) {
  /** @type {Set<Job>} */
  const open = new Set();
  /** @type {Error | undefined} */
  let closed;

  /** @param {Call} call @returns {Steps<unknown>} */
  function* whileOpen(call) {
    open.add(call.job);
    try {
      return yield* workers.run(call);
    } finally {
      open.delete(call.job);
    }
  }

  /** @type {(name: string, args?: any, options?: CallOptions) => Plan<unknown>} */
  function planCall(name, args = [], options = {}) {
    check('call', 'name', name, STRING);
    check('call', 'args', args, ARRAY);
    const checked = readOptions('call', options, OPTIONS);
    checkOptional('call', 'options.transfer', options.transfer, ARRAY);
    // Before anything is transferred.
    if (checked.signal?.aborted) throw reasonOf(checked.signal);
    if (closed) throw closed;
    const writer = new Writer(args, Array.from(options.transfer ?? []));
    return {
      options: checked,
      name,
      steps: (job) => whileOpen({ name, args: writer, job }),
      // Calls that start together are queued, so that the core orders them.
      mayStartAtOnce: () => open.size === 1,
    };
  }

  /** @type {(name: string, args?: any, options?: CallOptions) => Promise<any>} */
  const call = (name, args, options) => startJob(() => planCall(name, args, options));

  function close() {
    closed = closed ?? new Error('The worker was closed');
    workers.end(closed);
    for (const job of [...open]) job.stopWith(closed);
  }

  return { call: /** @type {any} */ (call), close };
}
