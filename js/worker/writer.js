// Takes values apart into pieces.
import { BYTES_PER_VALUE, Draft, PIECE } from './draft.js';
import { fixedLengthOf, hasOwn, kindOf, tagOf, textsOfError } from './kinds.js';
import { Numbers } from './numbers.js';
import { Part } from './part.js';
import * as P from './pieces.js';

/** A value of at most this many values is small, and is read at once. */
const SMALL = 10_000;

/** The most keys in one run of properties. */
const MOST_KEYS = 256;

/** An array is sparse if it has this many holes for each item. */
const SPARSE = 16;

export class Writer {
  /**
   * Reads what is small at once, and leaves the large collections for `next`.
   * @param {readonly unknown[]} values
   * @param {any[]} transfer
   */
  constructor(values, transfer) {
    this.numbers = new Numbers();
    for (const object of transfer) this.numbers.add(object);
    /** The last is written first. @type {Part[]} */
    this.parts = [];
    /** Pieces that are written, and not yet sent. @type {P.Piece[]} */
    this.written = [];
    this.draft = new Draft();

    this.parts = Array.from(values).flatMap((value) => this.writeSmallParts(value));
    this.cutPiece();
    // As `postMessage` would, this takes the objects from the caller at once.
    const takesNow = transfer.length > 0 && this.parts.length === 0;
    this.transfer = takesNow ? structuredClone(transfer, { transfer }) : transfer;
  }

  /**
   * Goes breadth first, and no part may take more than half of the room that is left. So a small
   * object is read at once even if it stands beside a large one.
   * @param {unknown} value
   * @returns {Part[]} What is left.
   */
  writeSmallParts(value) {
    this.parts = [];
    this.draft.codes.push(P.ITEMS, 0);
    this.value(value);
    const large = [];
    for (let index = 0, room = 2 * SMALL; index < this.parts.length; index++) {
      const part = this.parts[index];
      if (part.size <= room / 2) {
        room -= part.size;
        while (!this.write(part)) if (this.draft.isFull) this.cutPiece();
      } else {
        part.pause();
        large.push(part);
      }
    }
    return large;
  }

  get isDone() {
    return this.written.length === 0 && this.parts.length === 0;
  }

  /**
   * A transfer empties the views of its buffers, so the whole value must be read before it.
   * @returns {import('../tasks/job.js').Steps<void>}
   */
  *readBeforeTransfer() {
    while (this.transfer.length > 0 && this.parts.length > 0) {
      yield;
      this.writePiece();
    }
  }

  next() {
    if (this.written.length === 0) this.writePiece();
    return this.written.shift();
  }

  writePiece() {
    const { parts } = this;
    while (parts.length > 0 && !this.draft.isFull) {
      const part = /** @type {Part} */ (parts.pop());
      const position = parts.length;
      part.check?.();
      if (this.write(part)) continue;
      part.pause();
      // Below the objects that it has just begun, so that few are open at a time.
      parts.splice(position, 0, part);
    }
    this.cutPiece();
  }

  cutPiece() {
    this.written.push(this.draft.finish());
    this.draft = new Draft();
  }

  /** @param {any} value */
  value(value) {
    this.draft.weight++;
    if (typeof value === 'object' && value !== null) this.object(value);
    // The platform refuses these two, as it does some objects.
    else if (typeof value === 'function' || typeof value === 'symbol') this.draft.addNative(value);
    else this.draft.addPrimitive(value);
  }

  /** @param {any} object */
  object(object) {
    const { codes } = this.draft;
    const known = this.numbers.get(object);
    if (known) return void codes.push(P.KNOWN, known);
    const number = this.numbers.add(object);
    const kind = kindOf(object);
    codes.push(kind);
    if (kind === P.NATIVE) return this.draft.addNative(object);
    if (kind === P.VIEW) {
      return this.values([tagOf(object), object.byteOffset, fixedLengthOf(object), object.buffer]);
    }
    if (kind === P.BUFFER) codes.push(object.byteLength);
    if (kind === P.ERROR) this.values(textsOfError(object));
    this.parts.push(new Part(kind, number, object));
  }

  /** @param {unknown[]} values */
  values(values) {
    for (const value of values) this.value(value);
  }

  /**
   * Writes some members, and stops at the latest when the piece is full.
   * @param {Part} part
   * @returns {boolean} Whether those were the last.
   */
  write(part) {
    const { kind, number, source } = part;
    if (kind === P.OBJECT) return this.properties(part);
    if (kind === P.ARRAY) return this.items(part);
    if (kind === P.BUFFER) return this.bytes(part);
    if (kind !== P.ERROR) return this.entries(part);
    this.draft.codes.push(P.CAUSE, number);
    this.value(source.cause);
    return true;
  }

  /** @param {Part} part */
  properties(part) {
    const { source } = part;
    const all = part.listKeys();
    const keys = all.slice(part.index, part.index + MOST_KEYS);
    this.draft.codes.push(P.PROPERTIES, part.number, this.draft.indexOfShape(keys));
    for (let at = 0; at < keys.length && !this.draft.isFull; at++) {
      const value = source[keys[at]];
      part.index++;
      // The key has been deleted. The next run starts after it.
      if (value === undefined && !hasOwn(source, keys[at])) break;
      this.value(value);
    }
    return part.index === all.length;
  }

  /** @param {Part} part */
  items(part) {
    const { source } = part;
    const { codes } = this.draft;
    codes.push(P.ITEMS, part.number);
    while (part.index < source.length) {
      if (this.draft.isFull) return false;
      const item = source[part.index];
      if (item !== undefined || part.index in source) {
        this.value(item);
        part.index++;
      } else {
        // Counting through a sparse array could take minutes, so its items go by their keys.
        const isSparse = part.holes === 0 && Object.values(source).length * SPARSE < source.length;
        const holes = isSparse ? source.length - part.index : 1;
        codes.push(P.HOLES, holes);
        this.draft.weight++;
        part.holes += holes;
        part.index += holes;
      }
    }
    // No function lists an array's other keys without its indexes, and listing values is quicker.
    const items = part.index - part.holes;
    if (Object.values(source).length > items) {
      const rest = new Part(P.OBJECT, part.number, source);
      rest.keys = Object.keys(source).slice(items);
      this.parts.push(rest);
    }
    return true;
  }

  /** @param {Part} part Of a Map or a Set. */
  entries(part) {
    const isMap = part.kind === P.MAP;
    const iterator = part.iterator ?? (isMap ? Map : Set).prototype.entries.call(part.source);
    part.iterator = iterator;
    this.draft.codes.push(isMap ? P.ENTRIES : P.ELEMENTS, part.number);
    while (!this.draft.isFull) {
      const { done, value: entry } = iterator.next();
      if (done) return true;
      this.value(entry[0]);
      if (isMap) this.value(entry[1]);
    }
    return false;
  }

  /** @param {Part} part */
  bytes(part) {
    const bytes = part.source.slice(part.index, part.index + PIECE * BYTES_PER_VALUE);
    this.draft.codes.push(P.BYTES, part.number, part.index);
    this.draft.clones.push(bytes);
    this.draft.weight += bytes.byteLength / BYTES_PER_VALUE;
    part.index += bytes.byteLength;
    return part.index >= part.source.byteLength;
  }
}
