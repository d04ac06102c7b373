// A signal that also carries a priority.
import { checkKeys } from '../shared/arguments.js';
import { readPriority } from './priorities.js';

/** @import { JobSignal, Priority } from './types.js' */

/** Aborts jobs and changes their priority, as the browser's `TaskController` does for its tasks. */
export class JobController {
  #aborter = new AbortController();
  /** @type {Priority} */
  #priority;

  /** @param {{ priority?: Priority | undefined }} [options] The priority is 'user-visible' by default. */
  constructor(options = {}) {
    checkKeys('JobController', 'options', options, ['priority']);
    const { priority = 'user-visible' } = options;
    readPriority('JobController', 'options.priority', priority);
    this.#priority = priority;

    const { signal } = this.#aborter;
    Object.defineProperty(signal, 'priority', { get: () => this.#priority, enumerable: true });
    /** A real AbortSignal, so `fetch` takes it too. @readonly @type {JobSignal} */
    this.signal = /** @type {any} */ (Object.assign(signal, { onprioritychange: null }));
  }

  /** @param {unknown} [reason] */
  abort(reason) {
    this.#aborter.abort(reason);
  }

  /**
   * Moves every job that follows the signal, whether it runs, is queued or waits.
   * @param {Priority} priority
   */
  setPriority(priority) {
    readPriority('setPriority', 'priority', priority);
    const previousPriority = this.#priority;
    if (priority === previousPriority) return;
    this.#priority = priority;
    const event = Object.assign(new Event('prioritychange'), { previousPriority });
    this.signal.dispatchEvent(event);
    this.signal.onprioritychange?.(event);
  }
}
