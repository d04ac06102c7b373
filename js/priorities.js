// The current priority. It only labels the code that is running; it orders nothing.
import {
  SW_PRIORITY_IDLE,
  SW_PRIORITY_IMMEDIATE,
  SW_PRIORITY_LOW,
  SW_PRIORITY_NORMAL,
  SW_PRIORITY_USER_BLOCKING,
} from '#constants';

/**
 * Anything but the five priorities counts as Normal, even "2".
 * @param {unknown} level
 * @returns {number}
 */
export function knownPriority(level) {
  switch (level) {
    case SW_PRIORITY_IMMEDIATE:
    case SW_PRIORITY_USER_BLOCKING:
    case SW_PRIORITY_LOW:
    case SW_PRIORITY_IDLE:
      return level;
    default:
      return SW_PRIORITY_NORMAL;
  }
}

/**
 * The exports of `scheduler` that name priorities, or read and set the current one.
 * @param {{ priority: number }} current
 */
export function priorityApi(current) {
  /** @type {<T>(priority: number, work: () => T) => T} */
  function runAt(priority, work) {
    const outer = current.priority;
    current.priority = priority;
    try {
      return work();
    } finally {
      current.priority = outer;
    }
  }

  /** @type {import('./types.js').Scheduler['unstable_next']} */
  function next(work) {
    const { priority } = current;
    const urgent = knownPriority(priority) < SW_PRIORITY_NORMAL;
    return runAt(urgent ? SW_PRIORITY_NORMAL : priority, work);
  }

  /** @type {import('./types.js').Scheduler['unstable_wrapCallback']} */
  function wrapCallback(callback) {
    const { priority } = current;
    /** @this {unknown} @param {unknown[]} args */
    function wrapped(...args) {
      return runAt(priority, () => callback.apply(this, args));
    }
    return /** @type {any} */ (wrapped);
  }

  return /** @type {const} */ ({
    unstable_ImmediatePriority: SW_PRIORITY_IMMEDIATE,
    unstable_UserBlockingPriority: SW_PRIORITY_USER_BLOCKING,
    unstable_NormalPriority: SW_PRIORITY_NORMAL,
    unstable_LowPriority: SW_PRIORITY_LOW,
    unstable_IdlePriority: SW_PRIORITY_IDLE,
    unstable_getCurrentPriorityLevel: () => current.priority,
    /** @type {import('./types.js').Scheduler['unstable_runWithPriority']} */
    unstable_runWithPriority: (level, work) => runAt(knownPriority(level), work),
    unstable_next: next,
    unstable_wrapCallback: wrapCallback,
  });
}
