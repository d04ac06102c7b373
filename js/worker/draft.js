// A piece while it is being written.
import { describe } from '../shared/arguments.js';
import { nameOf } from '../shared/names.js';
import * as P from './pieces.js';

/** About how many values a piece holds. */
export const PIECE = 8192;

/** How many characters or bytes count as one value. */
export const BYTES_PER_VALUE = 256;

/** How many values an object counts as that the platform clones, which is slower. */
const NATIVE_WEIGHT = 4;

/** From this length on, a typed array is cloned faster than a plain one. */
const MANY_CODES = 100;

/**
 * Browsers do not all say which value they refuse, so that is looked for.
 * @param {unknown[]} natives
 */
function cloneAll(natives) {
  try {
    return structuredClone(natives);
  } catch (error) {
    for (const native of natives) cloneOne(native);
    throw error;
  }
}

/** @param {unknown} native */
function cloneOne(native) {
  try {
    structuredClone(native);
  } catch (cause) {
    const what = typeof native === 'function' ? `The function ${nameOf(native)}` : describe(native);
    throw Object.assign(new Error(`${what} cannot be cloned`, { cause }), {
      name: 'DataCloneError',
    });
  }
}

export class Draft {
  constructor() {
    /** @type {number[]} */
    this.codes = [];
    /** @type {unknown[]} */
    this.clones = [];
    /** @type {unknown[]} */
    this.natives = [];
    /** @type {string[][]} */
    this.shapes = [];
    /** The index of the latest shape with a first key. @type {Map<string, number>} */
    this.shapeByFirstKey = new Map();
    /** How many values it counts as. */
    this.weight = 0;
  }

  get isFull() {
    return this.weight >= PIECE;
  }

  /** @param {unknown} value */
  addPrimitive(value) {
    if (typeof value === 'number') {
      this.codes.push(P.NUMBER, value);
    } else {
      this.codes.push(P.CLONE);
      this.clones.push(value);
      if (typeof value === 'string') this.weight += Math.floor(value.length / BYTES_PER_VALUE);
    }
  }

  /** @param {unknown} object */
  addNative(object) {
    this.natives.push(object);
    this.weight += NATIVE_WEIGHT;
  }

  /** Rows have equal lists of keys, which cross once. @param {string[]} keys */
  indexOfShape(keys) {
    const index = this.shapeByFirstKey.get(keys[0]) ?? this.shapes.length;
    const shape = this.shapes[index];
    if (shape?.length === keys.length && shape.every((key, at) => key === keys[at])) return index;
    this.shapeByFirstKey.set(keys[0], this.shapes.length);
    return this.shapes.push(keys) - 1;
  }

  /** The piece may be posted later, so it gets copies of the objects. @returns {P.Piece} */
  finish() {
    const { codes, clones, natives, shapes } = this;
    return {
      codes: codes.length < MANY_CODES ? codes : new Float64Array(codes),
      clones,
      natives: natives.length > 0 ? cloneAll(natives) : undefined,
      shapes,
    };
  }
}
