// A signal that also carries a priority, for `JobController` and the standard's `TaskController`.
import { checkKeys } from '../shared/arguments.js';
import { readPriority } from './priorities.js';

/** @import { JobSignal, Priority } from './types.js' */

/**
 * The class of the events that a signal accepts. The global `Event` may be another kind, as under
 * Vitest with jsdom, so the class is taken from an abort's event.
 * @returns {typeof Event}
 */
export function eventClassOfSignals() {
  const sample = new AbortController();
  /** @type {any} */
  let SignalEvent;
  sample.signal.addEventListener('abort', (event) => {
    SignalEvent = event.constructor;
  });
  sample.abort();
  return SignalEvent;
}

/** @param {string} type @returns {Event} */
function eventForSignals(type) {
  try {
    return new (eventClassOfSignals())(type);
  } catch {
    // React Native's polyfill has no such constructor, and takes a plain object.
    return /** @type {Event} */ ({ type });
  }
}

// By signal. Private fields would be out of reach through a proxy, such as Vue makes of whatever it
// holds.
/** @type {WeakMap<AbortSignal, Priority>} */
const priorities = new WeakMap();
/** @type {WeakMap<AbortSignal, AbortController>} */
const aborters = new WeakMap();

/**
 * Gives a signal a `priority` that only this function changes.
 * @param {AbortSignal} signal
 * @param {Priority} priority
 */
export function givePriority(signal, priority) {
  if (!priorities.has(signal)) {
    const get = () => priorities.get(signal);
    Object.defineProperty(signal, 'priority', { get, enumerable: true });
  }
  priorities.set(signal, priority);
}

/** Aborts jobs and changes their priority, as the browser's `TaskController` does for its tasks. */
export class JobController {
  /** @param {{ priority?: Priority | undefined }} [options] The priority is 'user-visible' by default. */
  constructor(options = {}) {
    checkKeys('JobController', 'options', options, ['priority']);
    const { priority = 'user-visible' } = options;
    readPriority('JobController', 'options.priority', priority);

    const aborter = new AbortController();
    givePriority(aborter.signal, priority);
    /** A real AbortSignal, so `fetch` takes it too. @readonly @type {JobSignal} */
    this.signal = /** @type {any} */ (Object.assign(aborter.signal, { onprioritychange: null }));
    aborters.set(this.signal, aborter);
  }

  /** @param {unknown} [reason] */
  abort(reason) {
    aborters.get(this.signal)?.abort(reason);
  }

  /**
   * Moves every job that follows the signal, whether it runs, is queued or waits.
   * @param {Priority} priority
   */
  setPriority(priority) {
    readPriority('setPriority', 'priority', priority);
    const { signal } = this;
    const previousPriority = signal.priority;
    if (priority === previousPriority) return;
    givePriority(signal, priority);
    const event = Object.assign(eventForSignals('prioritychange'), { previousPriority });
    signal.dispatchEvent(event);
    // Not as a listener, so that the caller gets what the handler throws.
    signal.onprioritychange?.(event);
  }
}
