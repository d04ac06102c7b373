// The options that every job takes.
import * as C from '#constants';
import { checkKeys, describe, isSignal, wrongArgument } from '../shared/arguments.js';

const LEVELS = new Map(
  /** @type {[unknown, number][]} */ ([
    ['immediate', C.SW_PRIORITY_IMMEDIATE],
    ['user-blocking', C.SW_PRIORITY_USER_BLOCKING],
    ['normal', C.SW_PRIORITY_NORMAL],
    ['low', C.SW_PRIORITY_LOW],
    ['idle', C.SW_PRIORITY_IDLE],
  ]),
);
const PRIORITY_NAMES = [...LEVELS.keys()].map(describe).join(', ');
for (const level of [...LEVELS.values()]) LEVELS.set(level, level);

/**
 * @typedef {object} CheckedOptions
 * @property {number | undefined} priority
 * @property {number} delay
 * @property {AbortSignal | undefined} signal
 */

/**
 * @param {string} caller
 * @param {import('./types.js').TaskOptions | undefined} options
 * @returns {CheckedOptions}
 */
export function readOptions(caller, options = {}, known = ['priority', 'delay', 'signal']) {
  checkKeys(caller, 'options', options, known);
  const { priority, delay = 0, signal } = options;
  const level = LEVELS.get(priority);
  if (priority !== undefined && level === undefined) {
    throw wrongArgument(caller, 'options.priority', `${PRIORITY_NAMES} or 1 to 5`, priority);
  }
  if (!Number.isFinite(delay) || delay < 0) {
    throw wrongArgument(caller, 'options.delay', 'a finite number, 0 or more', delay);
  }
  if (signal !== undefined && signal !== null && !isSignal(signal)) {
    throw wrongArgument(caller, 'options.signal', 'an AbortSignal', signal);
  }
  return { priority: level, delay, signal: signal ?? undefined };
}
