// Tells objects apart as `structuredClone` does, also when they come from another realm.
import { ARRAY, BUFFER, ERROR, MAP, NATIVE, OBJECT, SET, VIEW } from './pieces.js';

/** A smaller buffer is cloned with its piece. */
const SMALL_BUFFER = 1024;

/** @param {object} object */
export const tagOf = (object) => Object.prototype.toString.call(object).slice(8, -1);

/** @type {(object: object, key: string) => boolean} */
export const hasOwn = (object, key) => Object.hasOwn(object, key);

/**
 * A proxy or a look-alike passes `instanceof`, but the built-in getter refuses it.
 * @param {object} object
 * @param {string} tag
 * @param {MapConstructor | SetConstructor} Collection
 */
function isReal(object, tag, Collection) {
  if (!(object instanceof Collection) && tag !== Collection.name) return false;
  try {
    return Reflect.get(Collection.prototype, 'size', object) >= 0;
  } catch {
    return false;
  }
}

/** @param {object} object @param {string} tag */
function isBuiltIn(object, tag) {
  // Not every built-in class has a global, but their instances have no keys.
  if (Object.keys(object).length === 0) return true;
  const Class = tag === 'Object' ? undefined : /** @type {any} */ (globalThis)[tag];
  return typeof Class === 'function' && (object instanceof Class || !(object instanceof Object));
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
  const tag = tagOf(object);
  if (isReal(object, tag, Map)) return MAP;
  if (isReal(object, tag, Set)) return SET;
  if (tag === 'ArrayBuffer') {
    return object.byteLength > SMALL_BUFFER && !object.resizable ? BUFFER : NATIVE;
  }
  // Only through its cause can an error share an object with the rest of the value.
  if (tag === 'Error' && hasOwn(object, 'cause')) return ERROR;
  // A subclass may have a tag of its own. An error class written as a function makes plain objects.
  const isSubclass = tag !== 'Object' && (object instanceof Error || object instanceof Date);
  return isSubclass || isBuiltIn(object, tag) ? NATIVE : OBJECT;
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
