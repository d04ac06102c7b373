// A job is work that takes turns on the queue until its promise settles.
//
// Each turn is a new task. A continuation would keep the first deadline, and so hold back every
// newer task of its priority, React's renders too, and once overdue every task at all.
import { SW_PRIORITY_NORMAL } from '#constants';
import { queue } from '../queue/page.js';
import { onAbort } from './abort.js';

/**
 * A job's work. Up to its first `yield` it only prepares; that part runs at once.
 * - A bare `yield` is a place to pause, and gives the time at which the work goes on.
 * - `yield promise` is an `await`.
 * - An abort is thrown in at either.
 * @template T
 * @typedef {Generator<Promise<unknown> | undefined, T, any>} Steps
 */

const {
  unstable_cancelCallback: cancelCallback,
  unstable_now: now,
  unstable_runWithPriority: runWithPriority,
  unstable_scheduleCallback: scheduleCallback,
} = queue.api;
const { shouldYield } = queue.engine.exports;

/**
 * A task returns this to end the slice, which only a continuation is sure to do: the next task may
 * be overdue, as one of Immediate priority always is.
 */
export function endSlice() {}

/**
 * @param {any} value
 * @returns {value is PromiseLike<unknown>}
 */
export const isThenable = (value) => typeof value?.then === 'function';

/** @template T */
export class Job {
  /** Set while an abort from inside the work waits for the running step to end. */
  interrupted = false;

  #running = false;
  #aborted = false;
  #settled = false;
  /** @type {import('../queue/types.js').CallbackNode | undefined} */
  #task;
  /** @type {Promise<unknown> | undefined} */
  #awaited;
  /** @type {(value: T) => void} */
  #resolve = () => {};
  /** @type {(error: unknown) => void} */
  #reject = () => {};
  #stopListening = () => {};
  #signal;
  #steps;

  /**
   * @param {(job: Job<T>) => Steps<T>} makeSteps
   * @param {import('./options.js').CheckedOptions} options
   */
  constructor(makeSteps, { priority = SW_PRIORITY_NORMAL, delay, signal }) {
    this.priority = priority;
    this.#signal = signal;
    this.#steps = makeSteps(this);
    this.#steps.next();
    /** @type {Promise<T>} */
    this.promise = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    if (signal?.aborted) {
      this.#abort();
    } else {
      this.#stopListening = onAbort(signal, () => this.#abort());
      this.#enqueue(delay);
    }
  }

  /** @param {number} delay */
  #enqueue(delay) {
    const takeTurn = () => {
      // Another listener can keep the abort event from us.
      if (this.#signal?.aborted && !this.#aborted) this.#abort();
      else this.#advance(() => this.#steps.next(now()));
      return this.#settled ? undefined : endSlice;
    };
    try {
      this.#task = scheduleCallback(this.priority, takeTurn, { delay });
    } catch (error) {
      this.#advance(() => this.#steps.throw(error));
    }
  }

  /** @param {Promise<unknown>} promise */
  #await(promise) {
    this.#awaited = promise;
    promise.then(
      (value) => this.#awaited === promise && this.#advance(() => this.#steps.next(value)),
      (error) => this.#awaited === promise && this.#advance(() => this.#steps.throw(error)),
    );
  }

  #abort() {
    this.#aborted = true;
    if (this.#running) {
      this.interrupted = true;
      return;
    }
    if (this.#task) cancelCallback(this.#task);
    this.#advance(() => this.#steps.throw(this.#signal?.reason));
  }

  /**
   * Runs the work as far as it can go now, and arranges for what comes then.
   * @param {() => ReturnType<Steps<T>['next']>} resume
   */
  #advance(resume) {
    this.#awaited = undefined;
    let step;
    try {
      step = runWithPriority(this.priority, () => this.#runSteps(resume));
    } catch (error) {
      this.#finish();
      this.#reject(error);
      return;
    }
    if (step.done) {
      this.#finish();
      this.#resolve(step.value);
    } else if (step.value) {
      this.#await(step.value);
    } else {
      this.#enqueue(0);
    }
  }

  /**
   * The first step is taken whatever the time, so that every turn makes progress.
   * @param {() => ReturnType<Steps<T>['next']>} resume
   */
  #runSteps(resume) {
    this.#running = true;
    try {
      let step = resume();
      for (;;) {
        if (this.interrupted) {
          this.interrupted = false;
          if (!step.done) step.value?.catch(() => {});
          step = this.#steps.throw(this.#signal?.reason);
        }
        if (step.done || step.value) return step;
        const time = now();
        if (shouldYield(time)) return step;
        step = this.#steps.next(time);
      }
    } finally {
      this.#running = false;
    }
  }

  #finish() {
    this.#settled = true;
    this.#stopListening();
  }
}
