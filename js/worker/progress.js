// Posts a function's progress to the page about once a frame, however often the function reports.
import { SW_PRIORITY_IMMEDIATE, SW_PROGRESS_INTERVAL_MS } from '#constants';
import { queue } from '../queue/page.js';
import { after } from '../tasks/timer.js';

export class Reporter {
  /** @param {import('./ports.js').Post} post */
  constructor(post) {
    this.post = post;
    /** @type {{ done: number, total: number | undefined } | undefined} */
    this.unsent = undefined;
    this.dueAt = 0;
    this.isClosed = false;
    this.reportsItself = false;
    /** @type {(() => void) | undefined} */
    this.cancelTimer = undefined;
  }

  /** For the function's `onProgress`. @param {number} done @param {number | undefined} total */
  report(done, total) {
    this.reportsItself = true;
    this.offer(done, total);
  }

  /** A generator's steps are its progress, unless it reports its own. @param {number} steps */
  countSteps(steps) {
    if (!this.reportsItself && steps > 0) this.offer(steps, undefined);
  }

  /**
   * A plain function never lets a timer in, so a report that is due is posted at once.
   * @param {number} done
   * @param {number | undefined} total
   */
  offer(done, total) {
    if (this.isClosed) return;
    this.unsent = { done, total };
    const wait = this.dueAt - queue.now();
    if (wait <= 0) this.flush();
    else if (!this.cancelTimer)
      this.cancelTimer = after(wait, SW_PRIORITY_IMMEDIATE, () => this.flush());
  }

  flush() {
    const report = this.unsent;
    this.cancelTimer?.();
    this.cancelTimer = this.unsent = undefined;
    if (!report) return;
    this.dueAt = queue.now() + SW_PROGRESS_INTERVAL_MS;
    this.post({ slicewise: 'progress', report });
  }

  /** A later report would be taken for the next call's. */
  close() {
    this.isClosed = true;
    this.flush();
  }
}
