// Where the browser has the whole API, it keeps it: nothing else can carry a task's priority and
// signal across awaits. But its continuations go ahead of messages, so a loop on its `yield` keeps
// out our slices, React's and most frames. This `yield` lets them in after each slice of work.
import { SW_DEFAULT_SLICE_MS } from '#constants';
import { queue } from '../queue/page.js';
import { inMicrotask, running } from '../tasks/resuming.js';
import { scheduler as ours, postContinuation } from './scheduler.js';

const { now } = queue;

const found = /** @type {any} */ (globalThis).scheduler;
/** Neither a polyfill nor an app's own global has this tag. Its methods may have been wrapped. */
const methods = found?.[Symbol.toStringTag] === 'Scheduler' && Object.getPrototypeOf(found);

const postTask = methods?.postTask?.bind(found);
/** @type {() => Promise<void>} */
const browserYield = methods?.yield?.bind(found);

/** How long continuations have worked in a row. */
let worked = 0;
/** From when on more time counts as their work, if any does. @type {number | undefined} */
let workingSince;
let hasYieldedAgain = false;

function stopClock() {
  workingSince = undefined;
}

/** Runs just before the code that awaits a continuation, and its microtask just after that code. */
function startClock() {
  workingSince = now();
  hasYieldedAgain = false;
  inMicrotask(() => {
    // The code has ended, or awaits something else. If that takes another task, it is no work.
    if (!hasYieldedAgain) postTask(stopClock, { priority: 'user-blocking' });
  });
}

function yieldToBrowser() {
  const continuation = browserYield();
  continuation.then(startClock, startClock);
  return continuation;
}

/** The browser gives a reaction the priority and the signal of the code that has set it up. */
function yieldThroughQueue() {
  return ours.yield().then(() => {
    worked = 0;
    return yieldToBrowser();
  });
}

/**
 * Code after `yieldIfNeeded` counts as a job's, and may yet belong to an aborted posted task.
 * @returns {Promise<void>}
 */
function yieldInJob() {
  return new Promise((resolve, reject) => {
    postContinuation(resolve, reject);
    browserYield().catch(reject);
  });
}

function yieldAndShare() {
  if (running.identity) return yieldInJob();
  const time = now();
  if (workingSince === undefined) {
    worked = 0;
  } else {
    worked += time - workingSince;
    workingSince = time;
  }
  hasYieldedAgain = true;
  return worked < SW_DEFAULT_SLICE_MS ? yieldToBrowser() : yieldThroughQueue();
}

/**
 * Undefined also where there is only `postTask`, whose tasks could pass nothing on to a `yield`.
 * @type {typeof ours | undefined}
 */
export const browserScheduler = methods?.yield && { postTask, yield: yieldAndShare };
