// The standard's three priorities.
import { wrongArgument } from '../shared/arguments.js';

/** @import { TaskPriority } from '../tasks/controller.js' */

/** The most urgent first. @type {TaskPriority[]} */
export const PRIORITIES = ['user-blocking', 'user-visible', 'background'];

/** @type {(caller: string, name: string, priority: any) => TaskPriority} */
export function checkPriority(caller, name, priority) {
  if (PRIORITIES.includes(priority)) return priority;
  throw wrongArgument(caller, name, '"user-blocking", "user-visible" or "background"', priority);
}
