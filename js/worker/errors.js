// Carries what was thrown to the other thread. Cloning an error would lose a name of its own and
// its properties, and would fail for a cause that cannot be cloned.
import { describe } from '../shared/arguments.js';
import { hasOwn, isError } from './kinds.js';

/**
 * @typedef {object} PackedError
 * @property {string} name
 * @property {string} message
 * @property {string | undefined} stack
 * @property {[key: string, value: Packed][]} properties
 * @property {Packed | undefined} cause
 */

/** @typedef {{ value: unknown } | PackedError} Packed */

const CLASSES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

/** @type {(object: object, key: string, value: unknown) => void} */
export function defineHidden(object, key, value) {
  Object.defineProperty(object, key, { value, writable: true, configurable: true });
}

/**
 * An error of the standard class with that name, or else a plain `Error`.
 * @type {(name: string, message: string | undefined, stack: unknown) => Error}
 */
export function createError(name, message, stack) {
  const Class = CLASSES.find((each) => each.name === name) ?? Error;
  const error = new Class(message);
  defineHidden(error, 'stack', stack);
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
    if (!isError(thrown)) return { value: structuredClone(thrown) };
    if (outer.includes(thrown)) return { value: String(thrown) };
    const pack = (/** @type {unknown} */ value) => packError(value, [...outer, thrown]);
    return {
      name: String(thrown.name),
      message: String(thrown.message),
      stack: thrown.stack && String(thrown.stack),
      properties: Object.keys(thrown).map((key) => [key, pack(thrown[key])]),
      cause: hasOwn(thrown, 'cause') ? pack(thrown.cause) : undefined,
    };
  } catch {
    return { value: typeof thrown?.message === 'string' ? thrown.message : describe(thrown) };
  }
}

/** @param {Packed} packed @returns {unknown} */
export function unpackError(packed) {
  if ('value' in packed) return packed.value;
  const { name, message, stack, properties, cause } = packed;
  const error = createError(name, message, stack);
  for (const [key, value] of properties) Object.assign(error, { [key]: unpackError(value) });
  if (error.name !== name) defineHidden(error, 'name', name);
  if (cause) defineHidden(error, 'cause', unpackError(cause));
  return error;
}
