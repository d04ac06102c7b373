// Takes values apart into pieces.
import { sampleArray } from '../tasks/array-samples.js';
import { fixedLengthOf, hasOwn, kindOf, tagOf } from './kinds.js';
import * as P from './pieces.js';

/** About how many values a piece holds. */
const PIECE = 8192;

/** A value of at most this many values is small, and is read at once. */
const SMALL = 10_000;

/** How many characters or bytes count as one value. */
const BYTES_PER_VALUE = 256;

/** How many values an object counts as that the platform clones, which is slower. */
const NATIVE_WEIGHT = 4;

/** An array is mostly holes if it has this many for each item. */
const SPARSE = 16;

/**
 * The members of an object that are still to be written.
 * @typedef {object} Part
 * @property {any} source
 * @property {number} size How many values it has, without theirs.
 * @property {Generator<number, void>} steps Yields the next index whenever the piece is full.
 * @property {(() => void) | undefined} check Throws if the source has been spoiled since it paused.
 */

/**
 * @param {any} source
 * @param {number} next
 * @returns {Part['check']}
 */
function sample(source, next) {
  if (Array.isArray(source)) return sampleArray(source, next);
  const kind = kindOf(source);
  if (kind !== P.MAP && kind !== P.SET && kind !== P.BUFFER) return undefined;
  const sizeNow = () => (kind === P.BUFFER ? source.byteLength : source.size);
  const size = sizeNow();
  return () => {
    if (sizeNow() >= size) return;
    throw new Error(`The ${tagOf(source)} shrank while it crossed between threads; pass a copy`);
  };
}

export class Writer {
  /**
   * Reads what is small at once, and leaves the large collections for `next`.
   * @param {readonly unknown[]} values
   * @param {any[]} transfer
   */
  constructor(values, transfer) {
    /** @type {Map<object, number>} */
    this.numbers = new Map(transfer.map((object, index) => [object, index + 1]));
    this.transfer = transfer;
    /** The last is written first. @type {Part[]} */
    this.parts = [];
    /** Pieces that are written, and not yet sent. @type {P.Piece[]} */
    this.written = [];
    /** @type {P.Piece['tokens']} */
    this.tokens = [];
    /** @type {Map<string, number>} */
    this.keys = new Map();
    /** @type {unknown[]} */
    this.natives = [];
    /** How many values the piece counts as. */
    this.weight = 0;
    /** The mark and the object of the run that is being written. */
    this.run = { mark: -1, number: -1 };

    const large = Array.from(values).flatMap((value) => this.writeSmallParts(value));
    this.parts = large;
    this.keepPiece();
    if (large.length === 0) this.takeTransfer();
  }

  /**
   * Goes breadth first, and no part may take more than half of the room that is left. So a small
   * object is read at once even if it stands beside a large one.
   * @param {unknown} value
   * @returns {Part[]} What is left.
   */
  writeSmallParts(value) {
    this.parts = [];
    this.begin(P.ITEMS, 0);
    this.value(value);
    const large = [];
    for (let index = 0, room = 2 * SMALL; index < this.parts.length; index++) {
      const part = this.parts[index];
      if (part.size <= room / 2) {
        room -= part.size;
        while (!part.steps.next().done) this.keepPiece();
      } else {
        part.check = sample(part.source, 0);
        large.push(part);
      }
    }
    return large;
  }

  get isDone() {
    return this.written.length === 0 && this.parts.length === 0;
  }

  /**
   * A transfer empties the views of its buffers, so every view must have been read before it.
   * @returns {import('../tasks/job.js').Steps<unknown[]>} The objects to transfer with the first piece.
   */
  *transferred() {
    while (this.transfer.length > 0 && this.parts.length > 0) {
      yield;
      this.fillPiece();
      this.keepPiece();
    }
    return this.transfer;
  }

  /** Takes the objects from the caller, as `postMessage` would. */
  takeTransfer() {
    const { transfer } = this;
    if (transfer.length > 0) this.transfer = structuredClone(transfer, { transfer });
  }

  /** The next piece, which must be posted at once. */
  next() {
    if (this.written.length > 0) return /** @type {P.Piece} */ (this.written.shift());
    this.fillPiece();
    return this.cutPiece();
  }

  fillPiece() {
    while (this.parts.length > 0 && !this.isFull) {
      const part = /** @type {Part} */ (this.parts.pop());
      const position = this.parts.length;
      part.check?.();
      const { done, value: next } = part.steps.next();
      if (done) continue;
      part.check = sample(part.source, next);
      // Below the objects that it has just begun, so that few are open at a time.
      this.parts.splice(position, 0, part);
    }
  }

  get isFull() {
    return this.weight >= PIECE;
  }

  /** @returns {P.Piece} */
  cutPiece() {
    const piece = {
      tokens: this.tokens,
      keys: Array.from(this.keys.keys()),
      natives: this.natives,
    };
    this.tokens = [];
    this.keys = new Map();
    this.natives = [];
    this.weight = 0;
    this.run.mark = -1;
    return piece;
  }

  /** A piece that is posted later must not change meanwhile. */
  keepPiece() {
    if (this.natives.length > 0) this.natives = structuredClone(this.natives);
    this.written.push(this.cutPiece());
  }

  /** Call it before each member. @param {number} mark @param {number} number */
  begin(mark, number) {
    const { run } = this;
    if (run.mark === mark && run.number === number) return;
    run.mark = mark;
    run.number = number;
    this.tokens.push(undefined, mark, number);
  }

  /** @param {any} value */
  value(value) {
    const type = typeof value;
    this.weight += type === 'string' ? 1 + Math.floor(value.length / BYTES_PER_VALUE) : 1;
    if (type === 'undefined') this.tokens.push(undefined, P.UNDEFINED);
    else if (type === 'object' && value !== null) this.object(value);
    // The platform refuses these two, in its own words.
    else if (type === 'function' || type === 'symbol') structuredClone(value);
    else this.tokens.push(value);
  }

  /** @param {any} object */
  object(object) {
    const known = this.numbers.get(object);
    if (known !== undefined) return void this.tokens.push(undefined, P.KNOWN, known);
    const number = this.numbers.size + 1;
    this.numbers.set(object, number);
    const kind = kindOf(object);
    this.tokens.push(undefined, kind);
    if (kind === P.OBJECT) {
      const keys = Object.keys(object);
      this.add(object, keys.length, this.properties(number, object, keys));
    } else if (kind === P.ARRAY) {
      this.add(object, object.length, this.items(number, object));
    } else if (kind === P.MAP) {
      this.add(object, 2 * object.size, this.entries(number, object));
    } else if (kind === P.SET) {
      this.add(object, object.size, this.elements(number, object));
    } else if (kind === P.BUFFER) {
      this.tokens.push(object.byteLength);
      this.add(object, object.byteLength / BYTES_PER_VALUE, this.bytes(number, object));
    } else if (kind === P.VIEW) {
      this.tokens.push(tagOf(object), object.byteOffset, fixedLengthOf(object));
      this.value(object.buffer);
    } else if (kind === P.ERROR) {
      const message = hasOwn(object, 'message') ? String(object.message) : undefined;
      this.tokens.push(String(object.name), message, object.stack);
      this.add(object, 1, this.cause(number, object));
    } else {
      this.natives.push(object);
      this.weight += NATIVE_WEIGHT;
    }
  }

  /** @param {object} source @param {number} size @param {Part['steps']} steps */
  add(source, size, steps) {
    this.parts.push({ source, size, steps, check: undefined });
  }

  /** @param {number} number @param {any} object @param {string[]} keys @returns {Part['steps']} */
  *properties(number, object, keys) {
    for (let index = 0; index < keys.length; index++) {
      if (this.isFull) yield index;
      const key = keys[index];
      const value = object[key];
      if (value === undefined && !hasOwn(object, key)) continue;
      if (!this.keys.has(key)) this.keys.set(key, this.keys.size);
      this.begin(P.PROPERTIES, number);
      this.tokens.push(this.keys.get(key));
      this.value(value);
    }
  }

  /** @param {number} number @param {unknown[]} array @returns {Part['steps']} */
  *items(number, array) {
    let items = 0;
    for (let index = 0; index < array.length; index++) {
      if (this.isFull) yield index;
      const item = array[index];
      if (item !== undefined || index in array) {
        this.begin(P.ITEMS, number);
        this.value(item);
        items++;
      } else {
        // Counting through a sparse array could take minutes, so its items go by their keys.
        const isSparse = items === index && Object.values(array).length * SPARSE < array.length;
        this.begin(P.HOLES, number);
        this.tokens.push(isSparse ? array.length - index : 1);
        this.weight++;
        if (isSparse) break;
      }
    }
    // No function lists an array's other keys without its indexes. Listing values is much quicker.
    if (Object.values(array).length === items) return;
    yield* this.properties(number, array, Object.keys(array).slice(items));
  }

  /** @param {number} number @param {Map<unknown, unknown>} map @returns {Part['steps']} */
  *entries(number, map) {
    for (const [key, value] of Map.prototype.entries.call(map)) {
      this.begin(P.ENTRIES, number);
      this.value(key);
      this.value(value);
      if (this.isFull) yield 0;
    }
  }

  /** @param {number} number @param {Set<unknown>} set @returns {Part['steps']} */
  *elements(number, set) {
    for (const value of Set.prototype.values.call(set)) {
      this.begin(P.ELEMENTS, number);
      this.value(value);
      if (this.isFull) yield 0;
    }
  }

  /** @param {number} number @param {ArrayBuffer} buffer @returns {Part['steps']} */
  *bytes(number, buffer) {
    for (let offset = 0; offset < buffer.byteLength; offset += PIECE * BYTES_PER_VALUE) {
      if (this.isFull) yield offset;
      const bytes = buffer.slice(offset, offset + PIECE * BYTES_PER_VALUE);
      this.begin(P.BYTES, number);
      this.tokens.push(offset, bytes);
      this.weight += bytes.byteLength / BYTES_PER_VALUE;
    }
  }

  /** @param {number} number @param {Error} error @returns {Part['steps']} */
  *cause(number, error) {
    if (this.isFull) yield 0;
    this.begin(P.CAUSE, number);
    this.value(error.cause);
  }
}
