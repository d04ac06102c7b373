// One progress bar for several jobs.
import { check } from '../shared/arguments.js';
import { readOptions } from './options.js';
import { shareOf } from './progress.js';

/** @import { TaskOptions } from './types.js' */

/** @param {readonly number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {import('../shared/arguments.js').Kind} */
const WEIGHTS = {
  expected: 'an array of finite numbers, 0 or more, with a sum above 0',
  accepts: (value) =>
    Array.isArray(value) &&
    value.every((weight) => Number.isFinite(weight) && weight >= 0) &&
    sum(value) > 0,
};

/**
 * Gives a copy of `options` for each weight, whose `onProgress` fills that share of one bar. The
 * listener in `options` gets the sum of the weights as its total, and a `done` that never falls.
 * @template {TaskOptions} Options
 * @template {readonly number[] | []} Weights
 * @param {Options | undefined} options
 * @param {Weights} weights
 * @returns {{ -readonly [Index in keyof Weights]: Options }}
 */
export function stages(options, weights) {
  const { onProgress } = readOptions('stages', options);
  check('stages', 'weights', weights, WEIGHTS);
  const total = sum(weights);
  /** Of each stage, how much is done. @type {(number | undefined)[]} */
  const shares = weights.map(() => undefined);

  /** @param {number} index @returns {import('./types.js').ProgressListener} */
  const listenerOf = (index) => (done, stageTotal) => {
    // An earlier stage that has told no share was skipped, or has ended without a total.
    for (let earlier = 0; earlier < index; earlier++) shares[earlier] ??= 1;
    const share = shareOf(done, stageTotal);
    if (share !== undefined) shares[index] = Math.max(shares[index] ?? 0, share);
    onProgress?.(sum(weights.map((weight, at) => weight * (shares[at] ?? 0))), total);
  };

  const copies = weights.map((_, index) =>
    onProgress ? { ...options, onProgress: listenerOf(index) } : { ...options },
  );
  return /** @type {any} */ (copies);
}
