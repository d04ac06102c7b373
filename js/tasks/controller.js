// A signal that also carries a priority.
import { checkKeys } from '../shared/arguments.js';
import { readPriority } from './priorities.js';

/** @import { JobSignal, Priority } from './types.js' */

/**
 * An event that a signal accepts. The global `Event` may be another kind than the signal's, as under
 * Vitest with jsdom, so the class is taken from an abort's event.
 * @param {string} type
 * @returns {Event}
 */
function eventForSignals(type) {
  const sample = new AbortController();
  /** @type {any} */
  let SignalEvent;
  sample.signal.addEventListener('abort', (event) => {
    SignalEvent = event.constructor;
  });
  sample.abort();
  try {
    return new SignalEvent(type);
  } catch {
    // React Native's polyfill has no such constructor, and takes a plain object.
    return /** @type {Event} */ ({ type });
  }
}

/**
 * By the controller's signal. Private fields would be out of reach through a proxy, such as Vue
 * makes of whatever it holds.
 * @type {WeakMap<JobSignal, { aborter: AbortController, priority: Priority }>}
 */
const states = new WeakMap();

/** @param {JobSignal} signal */
const stateOf = (signal) =>
  /** @type {NonNullable<ReturnType<typeof states.get>>} */ (states.get(signal));

/** Aborts jobs and changes their priority, as the browser's `TaskController` does for its tasks. */
export class JobController {
  /** @param {{ priority?: Priority | undefined }} [options] The priority is 'user-visible' by default. */
  constructor(options = {}) {
    checkKeys('JobController', 'options', options, ['priority']);
    const { priority = 'user-visible' } = options;
    readPriority('JobController', 'options.priority', priority);

    const state = { aborter: new AbortController(), priority };
    const { signal } = state.aborter;
    Object.defineProperty(signal, 'priority', { get: () => state.priority, enumerable: true });
    /** A real AbortSignal, so `fetch` takes it too. @readonly @type {JobSignal} */
    this.signal = /** @type {any} */ (Object.assign(signal, { onprioritychange: null }));
    states.set(this.signal, state);
  }

  /** @param {unknown} [reason] */
  abort(reason) {
    stateOf(this.signal).aborter.abort(reason);
  }

  /**
   * Moves every job that follows the signal, whether it runs, is queued or waits.
   * @param {Priority} priority
   */
  setPriority(priority) {
    readPriority('setPriority', 'priority', priority);
    const state = stateOf(this.signal);
    const previousPriority = state.priority;
    if (priority === previousPriority) return;
    state.priority = priority;
    const event = Object.assign(eventForSignals('prioritychange'), { previousPriority });
    this.signal.dispatchEvent(event);
    this.signal.onprioritychange?.(event);
  }
}
