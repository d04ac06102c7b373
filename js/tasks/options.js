// Checks what users pass. Each message names the function and the argument.
import * as C from '#constants';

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

/** @param {unknown} value */
function describe(value) {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  return value && typeof value === 'object' ? Object.prototype.toString.call(value) : String(value);
}

/**
 * @param {string} caller
 * @param {string} name
 * @param {string} expected
 * @param {unknown} value
 */
export function wrongArgument(caller, name, expected, value) {
  return new TypeError(`${caller}: ${name} must be ${expected}, not ${describe(value)}`);
}

/** By shape, since a signal may come from another frame. @param {any} value */
const isSignal = (value) =>
  typeof value?.aborted === 'boolean' && typeof value.addEventListener === 'function';

/**
 * Refuses unknown keys: a misspelt `signal` would otherwise leave work that cannot be stopped.
 * @param {string} caller
 * @param {string} name
 * @param {unknown} object
 * @param {string[]} known
 */
export function checkKeys(caller, name, object, known) {
  if (typeof object !== 'object' || object === null || isSignal(object)) {
    throw wrongArgument(caller, name, `an object like { ${known.join(', ')} }`, object);
  }
  for (const key of Object.keys(object)) {
    if (!known.includes(key)) {
      throw new TypeError(`${caller}: ${name}.${key} is unknown; use ${known.join(', ')}`);
    }
  }
}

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
