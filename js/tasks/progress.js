// Tells a job's `onProgress` how far the work has come, and decides when.
import { SW_PROGRESS_INTERVAL_MS } from '#constants';
import { queue } from '../queue/page.js';
import { urgencyNow } from './place.js';
import { after } from './timer.js';

/** @import { Job, Steps } from './job.js' */

const { now } = queue;

/**
 * The share of the work that is done, from 0 to 1, or undefined if the total is unknown.
 * @param {number} done
 * @param {number | undefined} total
 */
export function shareOf(done, total) {
  if (done === 0 && total === 0) return 1;
  // A missing Content-Length gives a total of null or 0.
  const share = done / Number(total);
  return Number.isFinite(share) ? Math.min(Math.max(share, 0), 1) : undefined;
}

export class Progress {
  /**
   * @param {import('./types.js').ProgressListener} listener
   * @param {Job} job
   */
  constructor(listener, job) {
    this.listener = listener;
    this.job = job;
    this.done = 0;
    this.total = /** @type {number | undefined} */ (undefined);
    this.reported = 0;
    /** Counts from the job's first step, and is Infinity once there is nothing more to tell. */
    this.dueAt = /** @type {number | undefined} */ (undefined);
    /** A slow listener must not take every turn. */
    this.workedSinceReport = false;
    /** Of a report that is due while the job awaits. @type {(() => void) | undefined} */
    this.cancelAlarm = undefined;
  }

  /** @param {number} time */
  isDue(time) {
    this.dueAt ??= time + SW_PROGRESS_INTERVAL_MS;
    return time >= this.dueAt && this.workedSinceReport && this.done !== this.total;
  }

  /** Call it before each step of the work. It tells whether it reported. @param {number} time */
  reportIfDue(time) {
    const isDue = this.isDue(time);
    if (isDue) this.report();
    else this.workedSinceReport = true;
    return isDue;
  }

  report() {
    const { listener, job } = this;
    this.clearAlarm();
    this.reported = this.done;
    this.workedSinceReport = false;
    try {
      const checkInput = job.sampleInput?.();
      listener(this.done, this.total);
      checkInput?.();
    } catch (error) {
      job.stopWith(error);
    }
    if (this.dueAt !== Infinity) this.dueAt = now() + SW_PROGRESS_INTERVAL_MS;
  }

  /**
   * @param {Steps<unknown>} steps
   * @returns {Steps<unknown>}
   */
  *withLastReport(steps) {
    const value = yield* steps;
    this.silence();
    yield;
    this.report();
    return value;
  }

  /** A wait may be long, so the work before it is reported without waiting for its end. */
  setAlarm() {
    const { done, dueAt = Infinity } = this;
    if (done === this.reported || done === this.total || dueAt === Infinity) {
      this.clearAlarm();
    } else if (!this.cancelAlarm) {
      const { job } = this;
      const report = () => job.asItself(() => this.report());
      this.cancelAlarm = after(dueAt - now(), urgencyNow(job.identity).level, report);
    }
  }

  clearAlarm() {
    this.cancelAlarm?.();
    this.cancelAlarm = undefined;
  }

  silence() {
    this.dueAt = Infinity;
    this.clearAlarm();
  }
}
