// Functions and generators as jobs.
import { wrongArgument } from '../shared/arguments.js';
import { nameOf } from '../shared/names.js';
import { startJob } from './job.js';
import { readOptions } from './options.js';
import { finish, isGenerator } from './results.js';

/**
 * @param {any} work
 * @param {import('./job.js').Job} job
 * @returns {import('./job.js').Steps<any>}
 */
function* stepsOf(work, job) {
  if (typeof work !== 'function') return yield* finish(work, job.progress);
  yield;
  return yield* finish(work(), job.progress);
}

/**
 * Runs `work` on the queue, and resolves to what it returns. A generator, given or returned, is run
 * to its end and may be paused at each `yield`.
 * @template T
 * @param {(() => T) | (T & (Generator<unknown, unknown> | AsyncGenerator<unknown, unknown>))} work
 * @param {import('./types.js').TaskOptions} [options]
 * @returns {Promise<import('./types.js').Result<T>>}
 */
export function run(work, options) {
  return startJob(() => {
    if (typeof work !== 'function' && !isGenerator(work)) {
      throw wrongArgument('run', 'work', 'a function or a generator', work);
    }
    return {
      options: readOptions('run', options),
      name: nameOf(work),
      steps: (job) => stepsOf(work, job),
    };
  });
}

/**
 * The promise of what a call of `work` gave. A generator is run as a job with the name of `work`.
 * @param {any} result
 * @param {Function} work
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export const runIfGenerator = (result, work, signal) =>
  isGenerator(result) ? run(result, { signal, name: nameOf(work) }) : Promise.resolve(result);
