// A loop whose async calls overlap. The usual loop reads the items, with a visitor that starts the
// user's call and then waits only until there is room for another.
import { countOf, itemSteps, SOURCE_STEPS } from './items.js';
import { startJob } from './job.js';
import { urgencyNow } from './place.js';
import { finish, isGenerator, isUnfinished } from './results.js';
import { abortError } from './signals.js';

/** @import { Job, Steps } from './job.js' */

export class ConcurrentLoop {
  /**
   * @param {any} items
   * @param {import('./items.js').Visitor} visitor
   * @param {number} concurrency
   * @param {Job} job
   */
  constructor(items, visitor, concurrency, job) {
    this.items = items;
    this.visitor = visitor;
    this.concurrency = concurrency;
    this.job = job;
    this.controller = new AbortController();
    this.context = { signal: this.controller.signal };
    /** The indexes of the calls whose outcome is awaited. @type {Set<number>} */
    this.running = new Set();
    this.started = 0;
    /** Once `keep` has ended the loop: the reason that later calls get. @type {Error | undefined} */
    this.match = undefined;
    /** Set while the job waits for a call to end. @type {(() => void) | undefined} */
    this.wake = undefined;
    /** Counts the calls that have ended. A source counts its bytes instead. */
    this.progress = items[SOURCE_STEPS] ? undefined : job.progress;
  }

  /** @returns {Steps<void>} */
  *steps() {
    const { items, job, progress } = this;
    /** @type {import('./items.js').Visitor} */
    const starter = { visit: (item) => this.visit(item), keep: () => this.match !== undefined };
    try {
      if (progress) progress.total = countOf(items);
      yield* itemSteps(items, starter, job, progress ? undefined : job.progress);
      yield;
      while (this.running.size > 0) yield this.wait();
    } catch (error) {
      if (!this.match || error !== this.match) throw this.abort(error);
      // That stop was only for the reading.
      job.stop = undefined;
    }
    if (!this.match) return;
    this.abort(this.match);
    if (job.progress?.total) job.progress.total = job.progress.done;
  }

  /** @param {unknown} item */
  visit(item) {
    if (this.match) return;
    const { visit } = this.visitor;
    const index = this.started++;
    try {
      const result = visit(item, index, this.context);
      if (isUnfinished(result)) this.follow(result, item, index);
      else this.keep(result, item, index);
    } catch (error) {
      throw this.abort(error);
    }
    return this.mayGoOn() ? undefined : this.wait();
  }

  /** @param {unknown} result A promise or a generator. @param {unknown} item @param {number} index */
  async follow(result, item, index) {
    const { job, running } = this;
    running.add(index);
    try {
      const value = await (isGenerator(result) ? this.runAsJob(result) : result);
      if (!running.delete(index)) return;
      this.keep(value, item, index);
    } catch (error) {
      if (running.has(index)) job.stopWith(this.abort(error));
      return;
    }
    if (this.wake && this.mayGoOn()) this.wake();
    // The answer must not wait for an item that may never come.
    else if (this.match && running.size === 0) job.stopWith(this.match);
    else if (job.place.state === 'awaiting') this.progress?.setAlarm();
  }

  /** @param {unknown} generator */
  runAsJob(generator) {
    const { options, identity } = this.job;
    const own = { ...this.context, urgency: urgencyNow(identity), delay: 0, onProgress: undefined };
    return startJob(() => ({
      options: { ...options, ...own },
      name: identity.name,
      steps: () => finish(generator),
    }));
  }

  /** @param {unknown} value @param {unknown} item @param {number} index */
  keep(value, item, index) {
    const { progress, running } = this;
    if (progress) {
      progress.done++;
      progress.total = countOf(this.items);
    }
    if (this.visitor.keep?.(value, item, index) !== true) return;
    this.match ??= abortError('An earlier item has matched');
    // Only an earlier item can still change the answer.
    for (const other of running) if (other > index) running.delete(other);
  }

  mayGoOn() {
    const { size } = this.running;
    if (size === 0 || this.match) return true;
    // The last item is not the end while a call can add more, as a crawler's does.
    return size < this.concurrency && this.started < (countOf(this.items) ?? Infinity);
  }

  /** @returns {Promise<void>} */
  wait() {
    return new Promise((resolve) => {
      this.wake = () => {
        this.wake = undefined;
        resolve();
      };
    });
  }

  /** Aborts the calls, whose outcomes then no longer count. @param {unknown} reason */
  abort(reason) {
    this.running.clear();
    this.controller.abort(reason);
    return reason;
  }
}
