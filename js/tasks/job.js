// A job is work that takes turns on the queue until its promise settles.
import * as C from '#constants';
import { queue } from '../queue/page.js';
import { captureContext } from './context.js';
import { Place } from './place.js';
import { Progress } from './progress.js';
import { blockOtherResumptions, callAs, mayResume, traceResumed } from './resuming.js';
import { onAbort, reasonOf } from './signals.js';

const { kindToQueue, now, shouldYield } = queue;

/**
 * A job's work. Up to its first `yield` it only prepares; that part runs at once.
 * - A bare `yield` is a place to pause, and gives the time at which the work goes on. One comes
 *   before each piece of the user's work.
 * - `yield promise` is an `await`.
 * - The reason for a stop is thrown in at either.
 * @template T
 * @typedef {Generator<Promise<unknown> | undefined, T, any>} Steps
 */

/** @typedef {ReturnType<Steps<any>['next']>} Step */

/**
 * @template T
 * @typedef {object} Plan
 * @property {import('./options.js').CheckedOptions} options
 * @property {string} name Unless the options have one.
 * @property {(job: Job) => Steps<T>} steps
 */

/**
 * - `queued`: it stands at a bare `yield` until its turn comes.
 * - `awaiting`: it stands at a promise.
 * - `working`: it runs, and may use the slice's time.
 * - `resuming`: it runs after a promise. At a bare `yield` it asks the core for time.
 * - `unwinding`: it runs inside whatever code stopped it, so only up to a bare `yield`.
 * @typedef {'queued' | 'awaiting' | 'working' | 'resuming' | 'unwinding' | 'settled'} State
 */

/** @type {Step} */
const AT_YIELD = { done: false, value: undefined };

/**
 * A promise may stay pending for ever, so it holds the job only through a link that can be cut.
 * @param {Promise<unknown>} promise
 * @param {{ job: Job | undefined }} link
 */
function resumeAfter(promise, link) {
  promise.then(
    (value) => link.job?.resume((steps) => steps.next(value)),
    (error) => link.job?.resume((steps) => steps.throw(error)),
  );
  return link;
}

export class Job {
  /**
   * @param {Plan<unknown>} plan
   * @param {{ resolve(value: any): void, reject(error: unknown): void }} promise
   */
  constructor(plan, promise) {
    const { options } = plan;
    const { urgency, signal, name = plan.name, onProgress } = options;
    this.options = options;
    this.promise = promise;
    this.state = /** @type {State} */ ('queued');
    /** Why the job stops, and whether its steps know. @type {{ error: unknown, isThrown: boolean } | undefined} */
    this.stop = undefined;
    /** From the promise that it awaits. @type {{ job: Job | undefined } | undefined} */
    this.link = undefined;
    /** @type {ReturnType<typeof traceResumed>} */
    this.endTrace = undefined;
    /** @type {(() => void) | undefined} */
    this.stopListening = undefined;
    this.context = captureContext();
    /** @type {import('./place.js').Identity} */
    this.identity = { id: 0, name, urgency, leader: signal };
    /** @type {Progress | undefined} */
    this.progress = onProgress && new Progress(onProgress, this);
    const steps = plan.steps(this);
    /** @type {Steps<unknown>} */
    this.steps = this.progress?.withLastReport(steps) ?? steps;
    this.steps.next();
    this.place = new Place(this.identity, this);
  }

  start() {
    const { signal, delay } = this.options;
    this.checkSignal();
    if (this.stop) return;
    if (signal) this.stopListening = onAbort(signal, () => this.checkSignal());
    this.place.enqueue(C.SW_FRESH_JOB, delay);
  }

  checkSignal() {
    const { signal } = this.options;
    if (signal?.aborted) this.stopWith(reasonOf(signal));
  }

  /**
   * The way to stop for every abort and error. The first reason counts, and is thrown into the steps
   * once, so that they can close what they hold. A later one only ends a wait for that closing.
   * @param {unknown} error
   * @param {boolean} [isThrown] Whether the steps have caught the error themselves.
   */
  stopWith(error, isThrown = false) {
    this.stop ??= { error, isThrown };
    this.progress?.silence();
    if (this.state === 'awaiting' || (this.state === 'queued' && !this.stop.isThrown)) {
      this.unwind();
    }
  }

  /** Without a turn, not even a closing can go on. @param {unknown} error */
  refused(error) {
    this.stop = undefined;
    this.stopWith(error);
  }

  unwind() {
    if (this.link) this.link.job = undefined;
    this.place.cancel();
    const ending = this.advance('unwinding', () => this.throwStop());
    if (ending === C.SW_ENDING_PAUSE) this.place.enqueue(C.SW_FRESH_JOB);
  }

  throwStop() {
    const stop = /** @type {NonNullable<Job['stop']>} */ (this.stop);
    stop.isThrown = true;
    return this.steps.throw(stop.error);
  }

  /** The first step is taken whatever the time, so that every turn gets on. @param {number} time */
  takeTurn(time) {
    return this.advance('working', () => {
      // Another listener can keep the abort event from us.
      this.checkSignal();
      return this.stop?.isThrown === false ? AT_YIELD : this.goOn(time);
    });
  }

  /** @param {(steps: Steps<unknown>) => Step} firstStep Hands over the outcome of the promise. */
  resume(firstStep) {
    const ending = this.advance('resuming', firstStep);
    this.endTrace?.(ending);
    this.endTrace = undefined;
    if (ending === C.SW_ENDING_PAUSE) this.place.enqueue(kindToQueue(now()));
  }

  /**
   * Runs the work as far as it can go now.
   * @param {State} state
   * @param {(steps: Steps<unknown>) => Step} firstStep
   * @returns {number} An `SW_ENDING_`.
   */
  advance(state, firstStep) {
    this.state = state;
    try {
      const { done, value } = this.asItself(() => this.runFrom(firstStep(this.steps)));
      if (!done) return value ? this.waitFor(value) : this.pause();
      this.promise.resolve(value);
    } catch (error) {
      this.promise.reject(error);
    }
    this.state = 'settled';
    this.progress?.silence();
    this.stopListening?.();
    this.place.leave();
    return C.SW_ENDING_DONE;
  }

  pause() {
    this.state = 'queued';
    this.progress?.clearAlarm();
    return C.SW_ENDING_PAUSE;
  }

  /** @param {Promise<unknown>} promise */
  waitFor(promise) {
    this.state = 'awaiting';
    this.link = resumeAfter(promise, { job: this });
    this.progress?.setAlarm();
    return C.SW_ENDING_WAIT;
  }

  /**
   * Calls the user's code at the job's priority, and in the context of the code that started it.
   * @template T
   * @param {() => T} work
   */
  asItself(work) {
    return callAs(this.identity, this.context, work);
  }

  /** @param {Step} first */
  runFrom(first) {
    for (let step = first; ; ) {
      if (this.stop?.isThrown === false) {
        // The work has stopped itself, and nobody will await what it gave.
        if (!step.done) step.value?.catch(() => {});
        step = this.throwStop();
      }
      if (step.done || step.value) return step;
      const time = now();
      if (!this.mayGoOn(time)) return step;
      step = this.goOn(time);
    }
  }

  /** @param {number} time */
  mayGoOn(time) {
    if (this.state === 'working') return !shouldYield(time);
    if (this.state === 'unwinding' || !mayResume(this.identity, time)) return false;
    this.state = 'working';
    blockOtherResumptions();
    this.endTrace = traceResumed(this.identity);
    return true;
  }

  /** Takes one step from a bare `yield`. A report of progress is a step too. @param {number} time */
  goOn(time) {
    return this.progress?.reportIfDue(time) ? AT_YIELD : this.steps.next(time);
  }
}

/**
 * @template T
 * @param {() => Plan<T>} makePlan What it throws, such as for a wrong argument, rejects the promise.
 * @returns {Promise<T>}
 */
export function startJob(makePlan) {
  return new Promise((resolve, reject) => new Job(makePlan(), { resolve, reject }).start());
}
