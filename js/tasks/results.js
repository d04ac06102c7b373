// What the user's work returns may be more work: a promise is awaited, and a generator is run.
import { queue } from '../queue/page.js';
import { yieldIfNeeded } from './yield.js';

const { current } = queue;

/** @import { Steps } from './job.js' */
/** @import { Progress } from './progress.js' */

/** @param {any} value */
const isThenable = (value) => typeof value?.then === 'function';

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
 * @template T
 * @param {IteratorResult<T>} step What an iterator's `next` gave.
 */
export function checkStep(step) {
  if (Object(step) !== step)
    throw new TypeError(`Iterator result ${String(step)} is not an object`);
  return step;
}

/**
 * @param {Generator} generator
 * @param {Progress | undefined} progress
 * @returns {Steps<unknown>}
 */
function* generatorSteps(generator, progress) {
  try {
    for (;;) {
      yield;
      const step = checkStep(generator.next());
      if (step.done) return step.value;
      if (progress) progress.done++;
    }
  } catch (error) {
    // A `finally` block may yield too. It is run to its end, in slices.
    for (let step = generator.return(undefined); !checkStep(step).done; step = generator.next()) {
      yield;
    }
    throw error;
  }
}

/** @param {AsyncGenerator} generator */
async function closeAsyncGenerator(generator) {
  const { priority } = current;
  let step = await generator.return(undefined);
  while (!checkStep(step).done) {
    await yieldIfNeeded({ priority });
    step = await generator.next();
  }
}

/**
 * @param {AsyncGenerator} generator
 * @param {Progress | undefined} progress
 * @returns {Steps<unknown>}
 */
function* asyncGeneratorSteps(generator, progress) {
  try {
    for (;;) {
      yield;
      const step = checkStep(yield Promise.resolve(generator.next()));
      if (step.done) return step.value;
      if (progress) progress.done++;
    }
  } catch (error) {
    // It can be closed only once its `await` is over, which may be never: the abort does not wait.
    closeAsyncGenerator(generator).catch(() => {});
    throw error;
  }
}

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
