// Carries what was thrown to the other thread. Cloning an error would lose a name of its own and
// its properties, and would fail for a cause that cannot be cloned.
import { describe } from '../shared/arguments.js';
import { tagOf } from './kinds.js';

/**
 * @typedef {object} PackedError
 * @property {string} name
 * @property {string} message
 * @property {string | undefined} stack
 * @property {[key: string, value: Packed, isEnumerable: boolean][]} properties With the cause.
 */

/** @typedef {{ value: unknown } | PackedError} Packed */

const CLASSES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

/** @type {(object: object, key: string, value: unknown, enumerable?: boolean) => void} */
export function define(object, key, value, enumerable = false) {
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

/**
 * An error of the standard class with that name, or else a plain `Error`.
 * @type {(name: string, message: string | undefined, stack: unknown) => Error}
 */
export function createError(name, message, stack) {
  const Class = CLASSES.find((each) => each.name === name) ?? Error;
  const error = new Class(message);
  define(error, 'stack', stack);
  return error;
}

/**
 * Never throws: what cannot be cloned crosses as its description.
 * @param {any} thrown
 * @param {unknown[]} [outer] The errors that have this one as a cause or a property.
 * @returns {Packed}
 */
export function packError(thrown, outer = []) {
  try {
    if (!(thrown instanceof Error) && tagOf(thrown) !== 'Error')
      return { value: structuredClone(thrown) };
    if (outer.includes(thrown)) return { value: String(thrown) };
    const keys = Object.getOwnPropertyNames(thrown).filter((key) => key !== 'stack');
    const enumerable = Object.keys(thrown);
    return {
      name: String(thrown.name),
      message: String(thrown.message),
      stack: thrown.stack && String(thrown.stack),
      properties: keys.map((key) => [
        key,
        packError(thrown[key], [...outer, thrown]),
        enumerable.includes(key),
      ]),
    };
  } catch {
    return { value: typeof thrown?.message === 'string' ? thrown.message : describe(thrown) };
  }
}

/** @param {Packed} packed @returns {unknown} */
export function unpackError(packed) {
  if ('value' in packed) return packed.value;
  const { name, message, stack, properties } = packed;
  const error = createError(name, message, stack);
  if (error.name !== name) define(error, 'name', name);
  for (const [key, value, isEnumerable] of properties)
    define(error, key, unpackError(value), isEnumerable);
  return error;
}
