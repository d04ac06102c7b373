// Builds values from their pieces.
import { createError, define } from './errors.js';
import * as P from './pieces.js';

/** V8 turns an object into a hash table, which is slow and large, if more keys are assigned to it. */
const MOST_ASSIGNED = 16;

/**
 * Assigning is faster, but would reach an inherited setter, such as that of `__proto__`.
 * @type {(object: any, key: string, value: unknown, index: number) => void}
 */
function setProperty(object, key, value, index) {
  if (index >= MOST_ASSIGNED || key in object) define(object, key, value, true);
  else object[key] = value;
}

export class Reader {
  /** @param {unknown[]} transferred */
  constructor(transferred) {
    /** @type {unknown[]} */
    this.values = [];
    /** By number. @type {any[]} */
    this.objects = [this.values].concat(/** @type {any[]} */ (transferred));
    /** @type {P.Piece} */
    this.piece = { codes: [], clones: [], shapes: [] };
    this.codesRead = 0;
    this.clonesRead = 0;
    this.nativesRead = 0;
  }

  /** @param {P.Piece} piece */
  read(piece) {
    this.piece = piece;
    this.codesRead = this.clonesRead = this.nativesRead = 0;
    while (this.codesRead < piece.codes.length) this.run(this.code(), this.objects[this.code()]);
  }

  code() {
    return this.piece.codes[this.codesRead++];
  }

  clone() {
    return this.piece.clones[this.clonesRead++];
  }

  get isInRun() {
    const { codes } = this.piece;
    return this.codesRead < codes.length && codes[this.codesRead] < P.ITEMS;
  }

  /** @param {number} mark @param {any} target */
  run(mark, target) {
    if (mark === P.PROPERTIES) {
      const keys = this.piece.shapes[this.code()];
      for (let at = 0; this.isInRun; at++) setProperty(target, keys[at], this.value(), at);
    } else if (mark === P.ITEMS) {
      while (this.isInRun) {
        const next = this.code();
        if (next === P.HOLES) target.length += this.code();
        else target.push(this.value(next));
      }
    } else if (mark === P.ENTRIES) {
      while (this.isInRun) target.set(this.value(), this.value());
    } else if (mark === P.ELEMENTS) {
      while (this.isInRun) target.add(this.value());
    } else if (mark === P.BYTES) {
      new Uint8Array(target, this.code()).set(new Uint8Array(this.clone()));
    } else {
      define(target, 'cause', this.value());
    }
  }

  /** @returns {any} */
  value(mark = this.code()) {
    if (mark === P.CLONE) return this.clone();
    if (mark === P.NUMBER) return this.code();
    if (mark === P.KNOWN) return this.objects[this.code()];
    // A view has its number before its buffer does.
    const number = this.objects.push(undefined) - 1;
    this.objects[number] = this.create(mark);
    return this.objects[number];
  }

  /** @param {number} mark */
  create(mark) {
    if (mark === P.OBJECT) return {};
    if (mark === P.ARRAY) return [];
    if (mark === P.MAP) return new Map();
    if (mark === P.SET) return new Set();
    if (mark === P.NATIVE) return this.piece.natives?.[this.nativesRead++];
    if (mark === P.BUFFER) return new ArrayBuffer(this.code());
    if (mark === P.ERROR) return createError(this.value(), this.value(), this.value());
    const View = /** @type {any} */ (globalThis)[this.value()];
    const offset = this.value();
    const length = this.value();
    return new View(this.value(), offset, length);
  }
}
