// Tells a job's `onProgress` how far the work has come.
import { now } from './queue.js';

/** About a frame: more reports than that cannot be seen. */
const INTERVAL_MS = 16;

export class Progress {
  /** @param {import('./types.js').ProgressListener} listener */
  constructor(listener) {
    this.listener = listener;
    this.done = 0;
    /** @type {number | undefined} */
    this.total = undefined;
    /** @type {number | undefined} */
    this.dueAt = undefined;
    /** A slow listener must not take every turn. */
    this.workedSinceReport = false;
  }

  /** @param {number} time */
  isDue(time) {
    this.dueAt ??= time + INTERVAL_MS;
    return time >= this.dueAt && this.workedSinceReport && this.done !== this.total;
  }

  report() {
    const { listener } = this;
    // Stays so if the listener throws.
    this.silence();
    listener(this.done, this.total);
    this.dueAt = now() + INTERVAL_MS;
    this.workedSinceReport = false;
  }

  silence() {
    this.dueAt = Infinity;
  }
}
