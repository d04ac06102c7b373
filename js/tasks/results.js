// What the user's work returns may be more work: a promise is awaited, and a generator is run.
import { isThenable } from '../shared/thenable.js';
import { asyncGeneratorSteps, generatorSteps } from './generators.js';

/** @import { Steps } from './job.js' */
/** @import { Progress } from './progress.js' */

/** Only a proxy that answers every property has this one, as a handle of Comlink does. */
const UNKNOWN_KEY = Symbol('unknown');

/**
 * By shape, since a transpiled generator has no tag. Other iterators, such as an array's, lack
 * `throw`, and are results like any other.
 * @param {any} value
 */
export const isGenerator = (value) =>
  typeof value?.next === 'function' &&
  typeof value.return === 'function' &&
  typeof value.throw === 'function' &&
  typeof (value[Symbol.iterator] ?? value[Symbol.asyncIterator]) === 'function' &&
  value[UNKNOWN_KEY] === undefined;

/** @param {unknown} result */
export const isUnfinished = (result) =>
  (typeof result === 'object' || typeof result === 'function') &&
  (isThenable(result) || isGenerator(result));

/**
 * Takes a result to its end, and returns its value.
 * @param {any} result
 * @param {Progress} [progress] Counts a generator's steps.
 * @returns {Steps<unknown>}
 */
export function* finish(result, progress) {
  let value = result;
  if (isGenerator(value)) {
    const steps = value[Symbol.iterator] ? generatorSteps : asyncGeneratorSteps;
    value = yield* steps(value, progress);
  }
  return isThenable(value) ? yield Promise.resolve(value) : value;
}
