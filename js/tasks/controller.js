// A signal that also carries a priority, for `JobController` and the standard's `TaskController`.
import { SW_PRIORITY_NORMAL } from '#constants';
import { checkKeys } from '../shared/arguments.js';
import { NORMAL, readPriority, urgencyOf } from './priorities.js';

/** @import { JobSignal, Priority } from './types.js' */
/** @typedef {'user-blocking' | 'user-visible' | 'background'} TaskPriority */

/**
 * Which of the standard's three priorities a job's priority counts as.
 * @param {unknown} priority
 * @returns {TaskPriority}
 */
export function taskPriorityOf(priority) {
  const { level } = urgencyOf(priority) ?? NORMAL;
  if (level === SW_PRIORITY_NORMAL) return 'user-visible';
  return level < SW_PRIORITY_NORMAL ? 'user-blocking' : 'background';
}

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
/** @type {WeakMap<AbortSignal, InnerController>} */
const innerControllers = new WeakMap();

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

/** Whether this global class is the browser's. A polyfill's lacks the tag. @param {string} name */
export const isBuiltIn = (name) =>
  /** @type {any} */ (globalThis)[name]?.prototype?.[Symbol.toStringTag] === name;

/** @typedef {AbortController & { setPriority?(priority: TaskPriority): void }} InnerController */

/**
 * The browser's `postTask` follows only the signals of the browser's `TaskController`. So where
 * that exists, a `JobController` has one inside, and hands out its signal.
 * @param {Priority} priority
 * @returns {InnerController}
 */
function createInnerController(priority) {
  if (!isBuiltIn('TaskController')) return new AbortController();
  const { TaskController } = /** @type {any} */ (globalThis);
  /** @type {InnerController} */
  const controller = new TaskController({ priority: taskPriorityOf(priority) });
  // The browser's events know only three priorities, so listeners get ours in their place.
  const hide = (/** @type {Event} */ event) => event.isTrusted && event.stopImmediatePropagation();
  controller.signal.addEventListener('prioritychange', hide, { capture: true });
  return controller;
}

/** Aborts jobs and changes their priority, as the browser's `TaskController` does for its tasks. */
export class JobController {
  /** @param {{ priority?: Priority | undefined }} [options] The priority is 'user-visible' by default. */
  constructor(options = {}) {
    checkKeys('JobController', 'options', options, ['priority']);
    const { priority = 'user-visible' } = options;
    readPriority('JobController', 'options.priority', priority);

    const inner = createInnerController(priority);
    givePriority(inner.signal, priority);
    /** A real AbortSignal, so `fetch` takes it too. @readonly @type {JobSignal} */
    this.signal = /** @type {any} */ (inner.signal);
    // Defined, since assigning would reach the browser's setter.
    const handler = { value: null, writable: true, enumerable: true, configurable: true };
    Object.defineProperty(this.signal, 'onprioritychange', handler);
    innerControllers.set(this.signal, inner);
  }

  /** @param {unknown} [reason] */
  abort(reason) {
    innerControllers.get(this.signal)?.abort(reason);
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
    innerControllers.get(signal)?.setPriority?.(taskPriorityOf(priority));
    givePriority(signal, priority);
    const event = Object.assign(eventForSignals('prioritychange'), { previousPriority });
    signal.dispatchEvent(event);
    // Not as a listener, so that the caller gets what the handler throws.
    signal.onprioritychange?.(event);
  }
}
