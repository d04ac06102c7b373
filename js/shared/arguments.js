// Checks what users pass. Each message names the function and the argument.

/** @param {unknown} value */
export function describe(value) {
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

/**
 * @param {string} caller
 * @param {string} name
 * @param {unknown} value
 */
export function checkFunction(caller, name, value) {
  if (typeof value !== 'function') throw wrongArgument(caller, name, 'a function', value);
}

/** By shape, since a signal may come from another frame. @param {any} value */
export const isSignal = (value) =>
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
    throw wrongArgument(caller, name, `an object like { ${known.slice(0, 3).join(', ')} }`, object);
  }
  for (const key of Object.keys(object)) {
    if (!known.includes(key)) {
      throw new TypeError(`${caller}: ${name}.${key} is unknown; use ${known.join(', ')}`);
    }
  }
}
