// The current priority. It only labels the code that is running; it orders nothing.
import * as C from '#constants';

/**
 * Anything but the five priorities counts as Normal, even "2".
 * @param {any} level
 * @returns {number}
 */
export function knownPriority(level) {
  const known =
    Number.isInteger(level) && level >= C.SW_PRIORITY_IMMEDIATE && level <= C.SW_PRIORITY_IDLE;
  return known ? level : C.SW_PRIORITY_NORMAL;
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
    const urgent = knownPriority(priority) < C.SW_PRIORITY_NORMAL;
    return runAt(urgent ? C.SW_PRIORITY_NORMAL : priority, work);
  }

  /** @type {import('./types.js').Scheduler['unstable_wrapCallback']} */
  function wrapCallback(callback) {
    const { priority } = current;
    /** @this {unknown} */
    function wrapped() {
      // biome-ignore lint/complexity/noArguments: in ES5, a rest parameter becomes a copying loop
      return runAt(priority, () => callback.apply(this, /** @type {any} */ (arguments)));
    }
    return /** @type {any} */ (wrapped);
  }

  return /** @type {const} */ ({
    unstable_ImmediatePriority: C.SW_PRIORITY_IMMEDIATE,
    unstable_UserBlockingPriority: C.SW_PRIORITY_USER_BLOCKING,
    unstable_NormalPriority: C.SW_PRIORITY_NORMAL,
    unstable_LowPriority: C.SW_PRIORITY_LOW,
    unstable_IdlePriority: C.SW_PRIORITY_IDLE,
    unstable_getCurrentPriorityLevel: () => current.priority,
    /** @type {import('./types.js').Scheduler['unstable_runWithPriority']} */
    unstable_runWithPriority: (level, work) => runAt(knownPriority(level), work),
    unstable_next: next,
    unstable_wrapCallback: wrapCallback,
  });
}
