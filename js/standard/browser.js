// Where the browser has the whole API, it keeps it: nothing else can carry a task's priority and
// signal across awaits. But its continuations go ahead of messages, so a loop on its `yield` keeps
// out our slices, React's and most frames. This `yield` lets them in after each slice of work.
import { queue } from '../queue/page.js';
import { onPageReturn } from '../queue/page-events.js';
import { running } from '../tasks/resuming.js';
import { scheduler as ours, postContinuation } from './scheduler.js';

const { now } = queue;

const found = /** @type {any} */ (globalThis).scheduler;
/** No polyfill has this tag. From the prototype, since `install` may have given the object ours. */
const methods = found?.[Symbol.toStringTag] === 'Scheduler' && Object.getPrototypeOf(found);

const postTask = methods?.postTask?.bind(found);
/** @type {() => Promise<void>} */
const browserYield = methods?.yield?.bind(found);

/** How long continuations have worked in a row. */
let worked = 0;
/** When that was last counted, as long as a continuation's task runs. @type {number | undefined} */
let workingSince;

function stopClock() {
  workingSince = undefined;
}
onPageReturn(stopClock);

/**
 * The continuation may go on to await something slow, which is no work. An urgent task shows where
 * its own task has ended. A microtask would be cheaper, but while one is queued, Firefox forgets the
 * priority and the signal at the next await of a settled promise.
 */
function startClock() {
  if (workingSince === undefined) postTask(stopClock, { priority: 'user-blocking' });
  workingSince = now();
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
  return worked < queue.sliceLength() ? yieldToBrowser() : yieldThroughQueue();
}

/**
 * Undefined also where there is only `postTask`, whose tasks could pass nothing on to a `yield`.
 * @type {typeof ours | undefined}
 */
export const browserScheduler = methods?.yield && { postTask, yield: yieldAndShare };
