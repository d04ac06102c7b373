// Code after an `await` runs in a microtask, so after the slice. The core says whether it may use
// the rest of that slice's time, and needs to be told whether other such code is about to.
import { queue } from '../queue/page.js';
import { urgencyNow } from './place.js';

const { current, jobs, now } = queue;

/** @import { Identity } from './place.js' */

const resolved = Promise.resolve();
let goingOn = 0;

/** The job whose code is running, and the priority at which that code began. */
export const running = { identity: /** @type {Identity | undefined} */ (undefined), level: 0 };

/**
 * Marks the code from here on as a job's.
 * @param {Identity} identity
 * @returns {() => void} Call it where that code ends.
 */
export function runAs(identity) {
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

/** Not `queueMicrotask`, which fake timers replace. @param {() => void} callback */
export function inMicrotask(callback) {
  resolved.then(callback);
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
export function holdOthersBack(then) {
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
