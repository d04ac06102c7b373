// Checks what users pass. Each message names the function and the argument.
// The C library includes this file too, so it follows the rules in src/library/emscripten/link.js.

/** @param {unknown} value */
export function describe(value) {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  return value && typeof value === 'object' ? Object.prototype.toString.call(value) : String(value);
}

/** @type {(caller: string, name: string, expected: string, value: unknown) => TypeError} */
export function wrongArgument(caller, name, expected, value) {
  return new TypeError(`${caller}: ${name} must be ${expected}, not ${describe(value)}`);
}

/**
 * What an argument may be.
 * @typedef {{ expected: string, accepts(value: any): boolean }} Kind
 */

/** @type {Kind} */
export const FUNCTION = { expected: 'a function', accepts: (value) => typeof value === 'function' };

/** @type {Kind} */
export const STRING = { expected: 'a string', accepts: (value) => typeof value === 'string' };

/** @type {Kind} */
export const BOOLEAN = { expected: 'a boolean', accepts: (value) => typeof value === 'boolean' };

/** @type {Kind} */
export const ARRAY = { expected: 'an array', accepts: Array.isArray };

/** @type {Kind} */
export const OBJECT = {
  expected: 'an object',
  accepts: (value) => typeof value === 'object' && value !== null,
};

/** By shape, since a signal may come from another frame. @type {Kind} */
export const SIGNAL = {
  expected: 'an AbortSignal',
  accepts: (value) =>
    typeof Object(value).aborted === 'boolean' && typeof value.addEventListener === 'function',
};

/** @type {(least: number, most?: number) => Kind} */
export const wholeNumber = (least, most = Infinity) => ({
  expected: `a whole number${most === Infinity ? `, ${least} or more` : ` from ${least} to ${most}`}`,
  accepts: (value) => Number.isInteger(value) && value >= least && value <= most,
});

/** @type {(caller: string, name: string, value: unknown, kind: Kind) => void} */
export function check(caller, name, value, kind) {
  if (!kind.accepts(value)) throw wrongArgument(caller, name, kind.expected, value);
}

/** @type {typeof check} */
export function checkOptional(caller, name, value, kind) {
  if (value !== undefined) check(caller, name, value, kind);
}

/** @type {(caller: string, name: string, value: unknown) => void} */
export const checkFunction = (caller, name, value) => check(caller, name, value, FUNCTION);

/**
 * Refuses unknown keys: a misspelt `signal` would otherwise leave work that cannot be stopped.
 * @param {string} caller
 * @param {string} name
 * @param {any} object
 * @param {string[]} known
 */
export function checkKeys(caller, name, object, known) {
  if (!OBJECT.accepts(object) || SIGNAL.accepts(object)) {
    throw wrongArgument(caller, name, `an object like { ${known.slice(0, 3).join(', ')} }`, object);
  }
  for (const key of Object.keys(object)) {
    if (!known.includes(key)) {
      throw new TypeError(`${caller}: ${name}.${key} is unknown; use ${known.join(', ')}`);
    }
  }
}
