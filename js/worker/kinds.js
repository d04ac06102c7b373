// Tells objects apart as `structuredClone` does, also when they come from another realm.
import { ARRAY, BUFFER, ERROR, MAP, NATIVE, OBJECT, SET, VIEW } from './pieces.js';

/** A smaller buffer is cloned with its piece. */
const SMALL_BUFFER = 1024;

/** @param {object} object */
export const tagOf = (object) => Object.prototype.toString.call(object).slice(8, -1);

/** @type {(object: object, key: string) => boolean} */
export const hasOwn = (object, key) => Object.hasOwn(object, key);

/** @param {any} value */
export const isError = (value) => value instanceof Error || tagOf(value) === 'Error';

/**
 * A proxy or a look-alike passes `instanceof`, but the built-in getter refuses it.
 * @param {object} object
 * @param {MapConstructor | SetConstructor} Collection
 */
function isReal(object, Collection) {
  if (!(object instanceof Collection) && tagOf(object) !== Collection.name) return false;
  try {
    return Reflect.get(Collection.prototype, 'size', object) >= 0;
  } catch {
    return false;
  }
}

/**
 * The mark that stands for an object. An instance of a user's class counts as a plain object.
 * @param {any} object
 * @returns {number}
 */
export function kindOf(object) {
  if (Array.isArray(object)) return ARRAY;
  if (Object.getPrototypeOf(object) === Object.prototype) return OBJECT;
  if (ArrayBuffer.isView(object))
    return /** @type {any} */ (object.buffer).growable ? NATIVE : VIEW;
  if (isReal(object, Map)) return MAP;
  if (isReal(object, Set)) return SET;
  const tag = tagOf(object);
  if (tag === 'ArrayBuffer') {
    return object.byteLength > SMALL_BUFFER && !object.resizable ? BUFFER : NATIVE;
  }
  // Only through its cause can an error share an object with the rest of the value.
  if (isError(object)) return hasOwn(object, 'cause') && tag === 'Error' ? ERROR : NATIVE;
  const isBuiltIn = tag !== 'Object' && tag in globalThis;
  // Not every built-in class has a global, but their instances have no keys.
  return isBuiltIn || Object.keys(object).length === 0 ? NATIVE : OBJECT;
}

/**
 * The length with which to make a view again. A view that grows with its buffer has none, and only
 * growing a copy shows whether it does.
 * @param {any} view A typed array or a DataView.
 * @returns {number | undefined}
 */
export function fixedLengthOf(view) {
  const { length = view.byteLength, BYTES_PER_ELEMENT = 1 } = view;
  if (!view.buffer.resizable) return length;
  const copy = structuredClone(view);
  copy.buffer.resize(copy.buffer.maxByteLength);
  const bytesAfter = copy.buffer.byteLength - copy.byteOffset - copy.byteLength;
  return bytesAfter < BYTES_PER_ELEMENT ? undefined : length;
}

/** The name, message and stack that cloning keeps. @param {Error} error */
export const textsOfError = (error) => [
  String(error.name),
  hasOwn(error, 'message') ? String(error.message) : undefined,
  typeof error.stack === 'string' ? error.stack : undefined,
];
