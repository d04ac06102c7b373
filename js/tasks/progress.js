// Tells a job's `onProgress` how far the work has come.
import { queue } from '../queue/page.js';

const { now } = queue;

/** About a frame: more reports than that cannot be seen. */
const INTERVAL_MS = 16;

export class Progress {
  /** @param {import('./types.js').ProgressListener} listener */
  constructor(listener) {
    this.listener = listener;
    this.done = 0;
    this.reported = 0;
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

  /** When to report work that the listener has not heard of; undefined if there is none. */
  owedAt() {
    const isOwed = this.done !== this.reported && this.done !== this.total;
    return isOwed && this.dueAt !== Infinity ? this.dueAt : undefined;
  }

  report() {
    const { listener } = this;
    // Stays so if the listener throws.
    this.silence();
    this.reported = this.done;
    listener(this.done, this.total);
    this.dueAt = now() + INTERVAL_MS;
    this.workedSinceReport = false;
  }

  silence() {
    this.dueAt = Infinity;
  }
}
