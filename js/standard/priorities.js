// The standard's three priorities, and what they are to jobs.
import { SW_PRIORITY_NORMAL } from '#constants';
import { wrongArgument } from '../shared/arguments.js';
import { urgencyOf } from '../tasks/priorities.js';

/** @import { Urgency } from '../tasks/priorities.js' */
/** @typedef {'user-blocking' | 'user-visible' | 'background'} TaskPriority */

/** @type {TaskPriority[]} */
const NAMES = ['user-blocking', 'user-visible', 'background'];

const URGENCIES = /** @type {Urgency[]} */ (NAMES.map(urgencyOf));
export const [USER_BLOCKING, USER_VISIBLE, BACKGROUND] = URGENCIES;

/** Which of the three a job's priority counts as. @param {Urgency} urgency */
export function standardUrgency({ level }) {
  if (level === SW_PRIORITY_NORMAL) return USER_VISIBLE;
  return level < SW_PRIORITY_NORMAL ? USER_BLOCKING : BACKGROUND;
}

/** Which of the three a signal's priority counts as. @param {{ priority: unknown }} signal */
export function priorityOf({ priority }) {
  const urgency = standardUrgency(urgencyOf(priority) ?? USER_VISIBLE);
  return NAMES[URGENCIES.indexOf(urgency)];
}

/**
 * @param {string} caller
 * @param {string} name
 * @param {any} priority
 * @returns {TaskPriority}
 */
export function checkPriority(caller, name, priority) {
  if (NAMES.includes(priority)) return priority;
  throw wrongArgument(caller, name, '"user-blocking", "user-visible" or "background"', priority);
}
