// A job is work that takes turns on the queue until its promise settles.
import * as C from '#constants';
import { queue } from '../queue/page.js';
import { Alarm } from './alarm.js';
import { captureContext } from './context.js';
import { Place } from './place.js';
import { Progress } from './progress.js';
import { askToResume, holdOthersBack, runAs, traceResumed } from './resuming.js';
import { onAbort, reasonOf } from './signals.js';

const { now } = queue;

/**
 * A job's work. Up to its first `yield` it only prepares; that part runs at once.
 * - A bare `yield` is a place to pause, and gives the time at which the work goes on. One comes
 *   before each piece of the user's work.
 * - `yield promise` is an `await`.
 * - An abort is thrown in at either.
 * @template T
 * @typedef {Generator<Promise<unknown> | undefined, T, any>} Steps
 */

/** @typedef {() => ReturnType<Steps<any>['next']>} Resume */

/**
 * @template T
 * @typedef {object} Plan
 * @property {import('./options.js').CheckedOptions} options
 * @property {string} name Unless the options have one.
 * @property {(job: Job) => Steps<T>} steps
 */

/** @type {IteratorResult<undefined>} */
const AT_YIELD = { done: false, value: undefined };

const { shouldYield } = queue;

/**
 * @param {Steps<unknown>} steps
 * @param {Progress} progress
 * @returns {Steps<unknown>}
 */
function* withLastReport(steps, progress) {
  const value = yield* steps;
  progress.silence();
  yield;
  progress.report();
  return value;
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
    /** Set while an abort from inside the work waits for the running step to end. */
    this.interrupted = false;
    this.aborted = false;
    this.isRunning = false;
    /** Whether the work may use the slice's time: it is in its turn, or was told to go on. */
    this.hasTime = false;
    /** @type {ReturnType<typeof traceResumed>} */
    this.endTrace = undefined;
    /** As which kind of job the work is queued, when it stops outside its turn. */
    this.kind = /** @type {number} */ (C.SW_FRESH_JOB);
    /** @type {Promise<unknown> | undefined} */
    this.awaited = undefined;
    /** @type {(() => void) | undefined} */
    this.stopListening = undefined;
    this.context = captureContext();
    this.progress = onProgress && new Progress(onProgress);
    const steps = plan.steps(this);
    /** @type {Steps<unknown>} */
    this.steps = this.progress ? withLastReport(steps, this.progress) : steps;
    this.steps.next();
    this.place = new Place({ id: 0, name, urgency, leader: signal }, this);
    this.lateReport = this.progress && new Alarm(this.place.identity, () => this.reportLate());
  }

  start() {
    const { signal, delay } = this.options;
    if (signal?.aborted) {
      this.abort();
      return;
    }
    if (signal) this.stopListening = onAbort(signal, () => this.abort());
    this.place.enqueue(C.SW_FRESH_JOB, delay);
  }

  /** The first step is taken whatever the time, so that every turn makes progress. @param {number} time */
  takeTurn(time) {
    // Another listener can keep the abort event from us.
    const missedAbort = this.options.signal?.aborted && !this.aborted;
    this.hasTime = true;
    return this.advance(missedAbort ? () => this.throwReason() : () => this.goOn(time));
  }

  /** @param {unknown} error */
  refused(error) {
    this.resume(() => this.steps.throw(error));
  }

  throwReason() {
    this.aborted = true;
    this.progress?.silence();
    return this.steps.throw(reasonOf(/** @type {AbortSignal} */ (this.options.signal)));
  }

  abort() {
    if (this.aborted) return;
    this.aborted = true;
    if (this.isRunning) {
      this.interrupted = true;
      return;
    }
    this.place.cancel();
    // The caller may be in the middle of any other work, so what is left to do takes a turn.
    this.kind = C.SW_FRESH_JOB;
    this.resume(() => this.throwReason());
  }

  /** @param {Promise<unknown>} promise */
  waitFor(promise) {
    this.awaited = promise;
    promise.then(
      (value) => this.awaited === promise && this.resume(() => this.steps.next(value), true),
      (error) => this.awaited === promise && this.resume(() => this.steps.throw(error), true),
    );
  }

  /** A wait may be long, so the work before it is reported without waiting for its end. */
  reportLate() {
    const { awaited } = this;
    this.resume(() => {
      try {
        this.progress?.report();
        return { done: false, value: awaited };
      } catch (error) {
        // As on an abort, the wait is given up.
        this.aborted = true;
        return this.steps.throw(error);
      }
    });
  }

  /**
   * Goes on outside a turn.
   * @param {Resume} resume
   * @param {boolean} [mayAsk] Whether the work may ask for the rest of the last slice's time.
   */
  resume(resume, mayAsk = false) {
    this.hasTime = false;
    const ending = this.advance(resume, mayAsk);
    this.endTrace?.(ending);
    this.endTrace = undefined;
    if (ending === C.SW_ENDING_PAUSE) this.place.enqueue(this.kind);
  }

  /**
   * Runs the work as far as it can go now.
   * @param {Resume} resume
   * @returns {number} An `SW_ENDING_`.
   */
  advance(resume, mayAsk = false) {
    const restore = runAs(this.place.identity);
    this.awaited = undefined;
    this.isRunning = true;
    try {
      const step = this.context.runInAsyncScope(() => this.runSteps(resume, mayAsk));
      if (!step.done && !step.value) return C.SW_ENDING_PAUSE;
      if (!step.done) {
        this.waitFor(/** @type {Promise<unknown>} */ (step.value));
        return C.SW_ENDING_WAIT;
      }
      this.promise.resolve(step.value);
    } catch (error) {
      this.promise.reject(error);
    } finally {
      this.isRunning = false;
      restore();
      this.lateReport?.set(this.awaited && this.progress?.owedAt());
    }
    this.stopListening?.();
    this.place.leave();
    return C.SW_ENDING_DONE;
  }

  /** @param {Resume} resume @param {boolean} mayAsk */
  runSteps(resume, mayAsk) {
    let step = resume();
    for (;;) {
      if (this.interrupted) {
        this.interrupted = false;
        if (!step.done) step.value?.catch(() => {});
        step = this.throwReason();
      }
      if (step.done || step.value) return step;
      const time = now();
      if (this.hasTime ? shouldYield(time) : !(mayAsk && this.askForTime(time))) return step;
      step = this.goOn(time);
    }
  }

  /**
   * Takes one step from a bare `yield`. A report of progress is the user's work too, so it is a step.
   * @param {number} time
   */
  goOn(time) {
    const { progress } = this;
    if (!progress?.isDue(time)) {
      if (progress) progress.workedSinceReport = true;
      return this.steps.next(time);
    }
    try {
      progress.report();
      return AT_YIELD;
    } catch (error) {
      return this.steps.throw(error);
    }
  }

  /** @param {number} time */
  askForTime(time) {
    this.kind = askToResume(time);
    if (this.kind !== C.SW_RESUME_NOW) return false;
    this.hasTime = true;
    // If it stops at a `yield` from here on, it has used the slice up.
    this.kind = C.SW_PAUSED_JOB;
    holdOthersBack();
    this.endTrace = traceResumed(this.place.identity);
    return true;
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
