// Functions and generators as jobs.
import { wrongArgument } from '../shared/arguments.js';
import { isThenable, Job } from './job.js';
import { readOptions } from './options.js';
import { yieldIfNeeded } from './yield.js';

/** @import { Steps } from './job.js' */

/**
 * By shape, since a transpiled generator has no tag. Other iterators, such as an array's, lack
 * `throw`, and are results like any other.
 * @param {any} value
 * @param {symbol} protocol
 */
const hasGeneratorMethods = (value, protocol) =>
  [protocol, 'next', 'return', 'throw'].every((key) => typeof value?.[key] === 'function');
/** @param {unknown} value */
const isGenerator = (value) => hasGeneratorMethods(value, Symbol.iterator);
/** @param {unknown} value */
const isAsyncGenerator = (value) => hasGeneratorMethods(value, Symbol.asyncIterator);

/**
 * @param {Generator} generator
 * @returns {Steps<unknown>}
 */
function* generatorSteps(generator) {
  let step;
  try {
    do {
      yield;
      step = generator.next();
    } while (!step.done);
  } catch (error) {
    // A `finally` block may yield too. It is run to its end, in slices.
    for (step = generator.return(undefined); !step.done; step = generator.next()) yield;
    throw error;
  }
  return step.value;
}

/**
 * @param {AsyncGenerator} generator
 * @param {number} priority
 */
async function closeAsyncGenerator(generator, priority) {
  let step = await generator.return(undefined);
  while (!step.done) {
    await yieldIfNeeded({ priority });
    step = await generator.next();
  }
}

/**
 * @param {AsyncGenerator} generator
 * @param {number} priority
 * @returns {Steps<unknown>}
 */
function* asyncGeneratorSteps(generator, priority) {
  try {
    for (;;) {
      yield;
      const step = yield generator.next();
      if (step.done) return step.value;
    }
  } catch (error) {
    // It can be closed only once its `await` is over, which may be never: the abort does not wait.
    closeAsyncGenerator(generator, priority).catch(() => {});
    throw error;
  }
}

/**
 * @param {any} work
 * @param {number} priority
 * @returns {Steps<unknown>}
 */
function* stepsOf(work, priority) {
  let result = work;
  if (typeof work === 'function') {
    yield;
    result = work();
  }
  if (isGenerator(result)) result = yield* generatorSteps(result);
  else if (isAsyncGenerator(result)) result = yield* asyncGeneratorSteps(result, priority);
  return isThenable(result) ? yield Promise.resolve(result) : result;
}

/**
 * Runs `work` on the queue, and resolves to what it returns. A generator, given or returned, is run
 * to its end and may be paused at each `yield`.
 * @template T
 * @param {(() => T) | (T & (Generator<unknown, unknown> | AsyncGenerator<unknown, unknown>))} work
 * @param {import('./types.js').TaskOptions} [options]
 * @returns {Promise<import('./types.js').Result<T>>}
 */
export async function run(work, options) {
  if (typeof work !== 'function' && !isGenerator(work) && !isAsyncGenerator(work)) {
    throw wrongArgument('run', 'work', 'a function or a generator', work);
  }
  /** @type {Job<any>} */
  const job = new Job(({ priority }) => stepsOf(work, priority), readOptions('run', options));
  return job.promise;
}
