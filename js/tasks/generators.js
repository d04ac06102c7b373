// Runs a user's generator as a job's steps, and closes it when the job stops.
import { SW_PRIORITY_IMMEDIATE } from '#constants';
import { queue } from '../queue/page.js';
import { isThenable } from '../shared/thenable.js';
import { after } from './timer.js';
import { yieldIfNeeded } from './yield.js';

const { current, now } = queue;

/** @import { Steps } from './job.js' */
/** @import { Progress } from './progress.js' */
/** @typedef {(generator: Generator) => IteratorResult<unknown>} Resume */

// A closing needs an end: when a `finally` block yields under `yield*`, JavaScript forgets that the
// outer generator was closed, and that one goes on.
const CLOSING_WORK_MS = 1000;
const CLOSING_WAIT_MS = 5000;

/** So that a closing also ends on a clock that stands still. */
const SHORTEST_STEP_MS = 0.0002;

/** @param {number} start */
const timeOfStep = (start) => Math.max(now() - start, SHORTEST_STEP_MS);

/**
 * @template T
 * @param {IteratorResult<T>} step What an iterator's `next` gave.
 */
export function checkStep(step) {
  if (Object(step) !== step)
    throw new TypeError(`Iterator result ${String(step)} is not an object`);
  return step;
}

/** @type {Resume} */
const NEXT = (generator) => generator.next();

/**
 * How to go on after a yielded promise. This never rejects, so only a stop is thrown into the steps.
 * @param {unknown} promise
 * @returns {Promise<Resume>}
 */
const resumeAfter = (promise) =>
  Promise.resolve(promise).then(
    (value) => (generator) => generator.next(value),
    (error) => (generator) => generator.throw(error),
  );

/**
 * @param {Generator} generator
 * @param {Progress | undefined} progress
 * @returns {Steps<unknown>}
 */
export function* generatorSteps(generator, progress) {
  try {
    for (let resume = NEXT; ; ) {
      yield;
      const step = checkStep(resume(generator));
      if (step.done) return step.value;
      if (progress) progress.done++;
      resume = isThenable(step.value) ? yield resumeAfter(step.value) : NEXT;
    }
  } catch (error) {
    yield* closingSteps(generator, error);
    throw error;
  }
}

/**
 * A `finally` block may yield too. It is run in slices, until it ends or has used up its time.
 * @param {Generator} generator
 * @param {unknown} reason
 * @returns {Steps<void>}
 */
function* closingSteps(generator, reason) {
  let step = checkStep(generator.return(undefined));
  let workLeft = CLOSING_WORK_MS;
  let waitLeft = CLOSING_WAIT_MS;
  let cancelTimer = () => {};
  try {
    while (!step.done) {
      /** @type {Resume | undefined} */
      let resume = NEXT;
      if (isThenable(step.value)) {
        const waitStart = now();
        resume = yield new Promise((resolve) => {
          resumeAfter(step.value).then(resolve);
          cancelTimer = after(waitLeft, SW_PRIORITY_IMMEDIATE, () => resolve(undefined));
        });
        cancelTimer();
        waitLeft -= now() - waitStart;
      }
      if (!resume || workLeft <= 0 || waitLeft <= 0) {
        const spent =
          workLeft <= 0 ? `worked for ${CLOSING_WORK_MS}` : `waited for ${CLOSING_WAIT_MS}`;
        throw new Error(`The job's cleanup was cut short after it had ${spent} ms`, {
          cause: reason,
        });
      }
      const start = yield;
      step = checkStep(resume(generator));
      workLeft -= timeOfStep(start);
    }
  } finally {
    cancelTimer();
    // The `finally` blocks around the place where it stands still run, up to a `yield`. Nobody
    // awaits a promise that is yielded there, so its error is dropped.
    if (!step.done) resumeAfter(generator.return(undefined).value);
  }
}

/** @param {AsyncGenerator} generator */
async function closeAsyncGenerator(generator) {
  const { priority } = current;
  let step = await generator.return(undefined);
  let workLeft = CLOSING_WORK_MS;
  let waitLeft = CLOSING_WAIT_MS;
  while (!checkStep(step).done && workLeft > 0 && waitLeft > 0) {
    await yieldIfNeeded({ priority });
    const start = now();
    const next = generator.next();
    const work = timeOfStep(start);
    step = await next;
    workLeft -= work;
    waitLeft -= now() - start - work;
  }
  if (!step.done) await generator.return(undefined);
}

/**
 * @param {AsyncGenerator} generator
 * @param {Progress | undefined} progress
 * @returns {Steps<unknown>}
 */
export function* asyncGeneratorSteps(generator, progress) {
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
