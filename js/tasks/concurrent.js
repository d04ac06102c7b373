// A loop whose async calls overlap. The usual loop reads the items, with a visitor that starts the
// user's call and then waits only until there is room for another.
import { countOf, itemSteps, SOURCE_STEPS } from './items.js';
import { startJob } from './job.js';
import { finish, isGenerator, isUnfinished } from './results.js';
import { abortError } from './signals.js';

/** @import { Job, Steps } from './job.js' */

/** @typedef {{ loop: ConcurrentLoop | undefined, item: unknown, index: number }} Call */

/**
 * A promise may stay pending for ever, so it holds the loop only through a link that can be cut.
 * @param {Promise<unknown>} promise
 * @param {Call} call
 */
function tellLoop(promise, call) {
  promise.then(
    (value) => call.loop?.ended(call, value),
    (error) => call.loop?.job.stopWith(call.loop.abort(error)),
  );
  return call;
}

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
    /** The calls whose outcome is awaited. @type {Set<Call>} */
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
  follow(result, item, index) {
    const promise = isGenerator(result) ? this.runAsJob(result) : Promise.resolve(result);
    this.running.add(tellLoop(promise, { loop: this, item, index }));
  }

  /** @param {Call} call @param {unknown} value */
  ended(call, value) {
    const { job, running } = this;
    running.delete(call);
    this.keep(value, call.item, call.index);
    if (this.wake && this.mayGoOn()) this.wake();
    // A match must not wait for the source's next item, which may never come.
    else if (this.match && running.size === 0) job.stopWith(this.match);
    else if (job.place.state === 'awaiting') this.progress?.setAlarm();
  }

  /** @param {unknown} generator */
  runAsJob(generator) {
    const { options, identity } = this.job;
    return startJob(() => ({
      options: { ...options, ...this.context, delay: 0, onProgress: undefined },
      name: identity.name,
      leader: identity.leader,
      steps: () => finish(generator),
    }));
  }

  /** @param {unknown} value @param {unknown} item @param {number} index */
  keep(value, item, index) {
    const { progress } = this;
    if (progress) {
      progress.done++;
      const count = countOf(this.items);
      // A Set may have lost items that were visited.
      progress.total = count === undefined ? undefined : Math.max(count, this.started);
    }
    const { keep, keepAt = keep } = this.visitor;
    if (keepAt?.(value, item, index) !== true) return;
    this.match ??= abortError('An earlier item has matched');
    // Only an earlier item can still change the answer.
    this.dropCallsAfter(index);
  }

  /** @param {number} index */
  dropCallsAfter(index) {
    for (const call of this.running) {
      if (call.index <= index) continue;
      this.running.delete(call);
      call.loop = call.item = undefined;
    }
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
    this.dropCallsAfter(-1);
    this.controller.abort(reason);
    return reason;
  }
}
