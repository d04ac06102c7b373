// The ways to write a priority.
// The C library includes this file too, so it follows the rules in src/library/emscripten/link.js.
import * as C from '#constants';
import { describe, wrongArgument } from '../shared/arguments.js';

/**
 * @typedef {object} Urgency
 * @property {number} level The core's priority.
 * @property {boolean} inBackground Whether each turn first waits for the browser to have no other work.
 */

/** @type {(level: number, inBackground?: boolean) => Urgency} */
const urgency = (level, inBackground = false) => ({ level, inBackground });

export const NORMAL = urgency(C.SW_PRIORITY_NORMAL);

const NAMED = new Map([
  ['immediate', urgency(C.SW_PRIORITY_IMMEDIATE)],
  ['user-blocking', urgency(C.SW_PRIORITY_USER_BLOCKING)],
  ['normal', NORMAL],
  ['user-visible', NORMAL],
  ['low', urgency(C.SW_PRIORITY_LOW)],
  ['idle', urgency(C.SW_PRIORITY_IDLE)],
  ['background', urgency(C.SW_PRIORITY_IDLE, true)],
]);

/** @type {Map<unknown, Urgency>} */
const SPELLINGS = new Map(NAMED);
NAMED.forEach((each) => {
  if (!each.inBackground) SPELLINGS.set(each.level, each);
});

/** Undefined unless `priority` is one of the names or numbers. @param {unknown} priority */
export const urgencyOf = (priority) => SPELLINGS.get(priority);

/**
 * @param {string} caller
 * @param {string} name
 * @param {unknown} priority
 */
export function readPriority(caller, name, priority) {
  const known = urgencyOf(priority);
  if (known) return known;
  const names = Array.from(NAMED.keys(), describe).join(', ');
  throw wrongArgument(caller, name, `${names} or 1 to 5`, priority);
}
