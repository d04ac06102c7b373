// Code after an `await` runs in a microtask, so after the slice. The core says whether it may use
// the rest of that slice's time, and needs to be told whether other such code is about to.
import { SW_ENDING_WAIT } from '#constants';
import { queue } from '../queue/page.js';
import { inMicrotask } from '../shared/microtask.js';
import { urgencyNow } from './place.js';

const { current, jobs, now } = queue;

/** @import { Identity } from './place.js' */

let goingOn = 0;

/** The job whose code is running, and the priority at which that code began. */
export const running = { identity: /** @type {Identity | undefined} */ (undefined), level: 0 };

/**
 * Marks the code from here on as a job's.
 * @param {Identity} identity
 * @returns {() => void} Call it where that code ends.
 */
function runAs(identity) {
  const { priority } = current;
  const { identity: outer, level } = running;
  running.identity = identity;
  running.level = current.priority = urgencyNow(identity).level;
  return () => {
    current.priority = priority;
    running.identity = outer;
    running.level = level;
  };
}

/**
 * Calls the user's code as a job's, and in the context of the code that started the job.
 * @template T
 * @param {Identity} identity
 * @param {import('./context.js').Context} context
 * @param {() => T} work
 */
export function callAs(identity, context, work) {
  const restore = runAs(identity);
  try {
    return context.runInAsyncScope(work);
  } finally {
    restore();
  }
}

/**
 * Whether async code may go on at once. Otherwise it must be queued.
 * @param {Identity} identity
 * @param {number} time
 */
export const mayResume = (identity, time) =>
  queue.mayResume(time, urgencyNow(identity).level, goingOn > 0) !== 0;

/**
 * Keeps other async code from going on, until the microtasks that are queued by now have run.
 * @param {() => void} [then]
 */
export function blockOtherResumptions(then) {
  goingOn++;
  inMicrotask(() => {
    goingOn--;
    then?.();
  });
}

/**
 * Shows a trace the work that a job does after its slice.
 * @param {Identity} identity
 * @returns {((ending: number) => void) | undefined} Call it when the work stops.
 */
export function traceResumed(identity) {
  if (!current.observer) return undefined;
  const { level } = urgencyNow(identity);
  const job = jobs.create(level, () => 0, identity.name);
  job.id = identity.id ||= job.id;
  job.startTime = now();
  job.expirationTime = job.startTime + queue.timeout(level);
  return (ending) => current.observer?.jobResumed(job, now(), ending);
}

/**
 * Resolves a promise, and marks the code that awaits it as a job's. Microtasks run in order, so the
 * two here enclose exactly that code.
 * @param {Identity} identity
 * @param {() => void} resolve
 */
export function resolveAsJob(identity, resolve) {
  /** @type {() => void} */
  let restore;
  /** @type {ReturnType<typeof traceResumed>} */
  let endTrace;
  inMicrotask(() => {
    restore = runAs(identity);
    endTrace = traceResumed(identity);
  });
  resolve();
  blockOtherResumptions(() => {
    endTrace?.(SW_ENDING_WAIT);
    restore();
  });
}
