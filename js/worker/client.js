// What `connect` and `pool` have in common: each call is a job, and `close` stops them all.
import { ARRAY, check, checkOptional, STRING } from '../shared/arguments.js';
import { startJob } from '../tasks/job.js';
import { readOptions } from '../tasks/options.js';
import { Writer } from './writer.js';

/** @import { Job, Steps } from '../tasks/job.js' */
/** @import { Call } from './thread.js' */

/**
 * @typedef {object} Workers
 * @property {(call: Call) => Steps<unknown>} run Waits for a worker, and runs the call there.
 * @property {(error: Error) => void} end Terminates every worker.
 */

const OPTIONS = ['priority', 'delay', 'signal', 'name', 'maxBatch', 'onProgress', 'transfer'];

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

  /** @type {(name: string, args?: any, options?: import('./types.js').CallOptions) => Promise<any>} */
  const call = (name, args = [], options = {}) =>
    startJob(() => {
      check('call', 'name', name, STRING);
      check('call', 'args', args, ARRAY);
      const checked = readOptions('call', options, OPTIONS);
      checkOptional('call', 'options.transfer', options.transfer, ARRAY);
      if (closed) throw closed;
      const writer = new Writer(args, [...(options.transfer ?? [])]);
      return { options: checked, name, steps: (job) => whileOpen({ name, args: writer, job }) };
    });

  function close() {
    closed = closed ?? new Error('The worker was closed');
    workers.end(closed);
    for (const job of [...open]) job.stopWith(closed);
  }

  return { call: /** @type {any} */ (call), close };
}
