// A job is work that takes turns on the queue until its promise settles.
import * as C from '#constants';
import { queue } from '../queue/page.js';
import { inMicrotask } from '../shared/microtask.js';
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
 * @property {AbortSignal | undefined} [leader] Whose priority to follow, if not the signal's.
 * @property {(job: Job) => Steps<T>} steps
 * @property {() => boolean} [mayStartAtOnce] Asked in a microtask. If true, the job starts as code
 *   after an `await` goes on, and a chain of tiny jobs does not wait for a slice each.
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
    /** Why the job stops. @type {{ error: unknown } | undefined} */
    this.stop = undefined;
    /**
     * Set by the steps, and called before other code can run. What it returns is called when the
     * job goes on, and throws if that code has spoiled the job's input.
     * @type {(() => () => void) | undefined}
     */
    this.sampleInput = undefined;
    /** @type {(() => void) | undefined} */
    this.checkInput = undefined;
    /** From the promise that it awaits. @type {{ job: Job | undefined } | undefined} */
    this.link = undefined;
    /** @type {ReturnType<typeof traceResumed>} */
    this.endTrace = undefined;
    /** @type {(() => void) | undefined} */
    this.stopListening = undefined;
    this.context = captureContext();
    /** @type {import('./place.js').Identity} */
    this.identity = { id: 0, name, urgency, leader: plan.leader ?? signal, inherited: { signal } };
    /** @type {Progress | undefined} */
    this.progress = onProgress && new Progress(onProgress, this);
    const steps = plan.steps(this);
    /** @type {Steps<unknown>} */
    this.steps = this.progress?.withLastReport(steps) ?? steps;
    this.steps.next();
    this.place = new Place(this.identity, this);
  }

  /** @param {Plan<unknown>['mayStartAtOnce']} [mayStartAtOnce] */
  start(mayStartAtOnce) {
    const { signal, delay } = this.options;
    this.checkSignal();
    if (this.stop) return;
    if (signal) this.stopListening = onAbort(signal, () => this.checkSignal());
    if (!mayStartAtOnce || delay) return this.place.enqueue(C.SW_FRESH_JOB, delay);
    inMicrotask(() => {
      this.checkSignal();
      if (this.stop) return;
      if (mayStartAtOnce() && !shouldYield(now())) this.resume(() => AT_YIELD);
      else this.place.enqueue(C.SW_FRESH_JOB);
    });
  }

  checkSignal() {
    const { signal } = this.options;
    if (signal?.aborted) this.stopWith(reasonOf(signal));
  }

  /**
   * The way to stop for every abort and error. The first reason counts, and is thrown into the steps
   * once, so that they can close what they hold. A later one only ends a wait for that closing.
   * @param {unknown} error
   */
  stopWith(error) {
    const { place } = this;
    if (this.stop && place.state !== 'awaiting') return;
    this.noteStop(error);
    if (place.state === 'working' || place.state === 'resuming') place.state = 'stopping';
    else if (place.state !== 'settled') this.unwind();
  }

  /** For steps that have caught the error themselves. @param {unknown} error */
  noteStop(error) {
    this.stop ??= { error };
    this.progress?.silence();
  }

  /** Without a turn, not even a closing can go on. @param {unknown} error */
  refused(error) {
    this.stop = undefined;
    this.stopWith(error);
  }

  unwind() {
    if (this.link) this.link.job = undefined;
    this.place.cancel();
    this.place.state = 'stopping';
    if (this.advance(() => AT_YIELD) === C.SW_ENDING_PAUSE) this.place.enqueue(C.SW_FRESH_JOB);
  }

  /** The first step is taken whatever the time, so that every turn gets on. @param {number} time */
  takeTurn(time) {
    // Another listener can keep the abort event from us.
    this.checkSignal();
    return this.advance(() => this.goOn(time));
  }

  /** @param {(steps: Steps<unknown>) => Step} firstStep Hands over the outcome of the promise. */
  resume(firstStep) {
    this.place.state = 'resuming';
    const ending = this.advance(firstStep);
    this.endTrace?.(ending);
    this.endTrace = undefined;
    if (ending === C.SW_ENDING_PAUSE) this.place.enqueue(kindToQueue(now()));
  }

  /**
   * Runs the work as far as it can go now.
   * @param {(steps: Steps<unknown>) => Step} firstStep
   * @returns {number} An `SW_ENDING_`.
   */
  advance(firstStep) {
    try {
      const { done, value } = this.asItself(() => this.runFrom(firstStep));
      if (!done) return value ? this.waitFor(value) : this.pause();
      this.promise.resolve(value);
    } catch (error) {
      this.promise.reject(error);
    }
    this.settle();
    return C.SW_ENDING_DONE;
  }

  settle() {
    const { inherited } = this.identity;
    if (inherited && !inherited.signal?.aborted) inherited.signal = undefined;
    this.sampleInput = this.checkInput = undefined;
    this.progress?.silence();
    this.stopListening?.();
    this.place.leave();
  }

  pause() {
    this.checkInput = this.sampleInput?.();
    this.progress?.clearAlarm();
    return C.SW_ENDING_PAUSE;
  }

  /** @param {Promise<unknown>} promise */
  waitFor(promise) {
    this.checkInput = this.sampleInput?.();
    this.place.state = 'awaiting';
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

  /** @param {(steps: Steps<unknown>) => Step} firstStep */
  runFrom(firstStep) {
    const { place } = this;
    try {
      if (!this.stop) this.checkInput?.();
    } catch (error) {
      this.stopWith(error);
    }
    for (let step = place.state === 'stopping' ? AT_YIELD : firstStep(this.steps); ; ) {
      if (place.state === 'stopping') {
        // Nobody will await what the work gave.
        if (!step.done) step.value?.catch(() => {});
        place.state = 'unwinding';
        step = this.steps.throw(this.stop?.error);
      }
      if (step.done || step.value) return step;
      const time = now();
      if (!this.mayGoOn(time)) return step;
      step = this.goOn(time);
    }
  }

  /** @param {number} time */
  mayGoOn(time) {
    if (this.place.state === 'working') return !shouldYield(time);
    if (this.place.state === 'unwinding' || !mayResume(this.identity, time)) return false;
    this.place.state = 'working';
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
  return new Promise((resolve, reject) => {
    const plan = makePlan();
    new Job(plan, { resolve, reject }).start(plan.mayStartAtOnce);
  });
}
