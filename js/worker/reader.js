// Builds values from their pieces.
import { createError, defineHidden } from './errors.js';
import * as P from './pieces.js';

export class Reader {
  /** @param {unknown[]} transferred */
  constructor(transferred) {
    /** @type {unknown[]} */
    this.values = [];
    /** By number. @type {any[]} */
    this.objects = [this.values, ...transferred];
    /** @type {P.Piece} */
    this.piece = { tokens: [], keys: [], natives: [] };
    this.position = 0;
    this.nativesRead = 0;
  }

  /** @param {P.Piece} piece */
  read(piece) {
    const { tokens } = piece;
    this.piece = piece;
    this.position = this.nativesRead = 0;
    for (let mark = 0, target; this.position < tokens.length; ) {
      if (tokens[this.position] === undefined && tokens[this.position + 1] >= P.ITEMS) {
        this.position++;
        mark = this.token();
        target = this.objects[this.token()];
      }
      this.member(mark, target);
    }
  }

  token() {
    return this.piece.tokens[this.position++];
  }

  /** @param {number} mark @param {any} target */
  member(mark, target) {
    if (mark === P.PROPERTIES) setProperty(target, this.piece.keys[this.token()], this.value());
    else if (mark === P.ITEMS) target.push(this.value());
    else if (mark === P.HOLES) target.length += this.token();
    else if (mark === P.ENTRIES) target.set(this.value(), this.value());
    else if (mark === P.ELEMENTS) target.add(this.value());
    else if (mark === P.BYTES)
      new Uint8Array(target, this.token()).set(new Uint8Array(this.token()));
    else defineHidden(target, 'cause', this.value());
  }

  /** @returns {any} */
  value() {
    const token = this.token();
    if (token !== undefined) return token;
    const mark = this.token();
    if (mark === P.UNDEFINED) return undefined;
    if (mark === P.KNOWN) return this.objects[this.token()];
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
    if (mark === P.NATIVE) return this.piece.natives[this.nativesRead++];
    if (mark === P.BUFFER) return new ArrayBuffer(this.token());
    if (mark === P.ERROR) return createError(this.token(), this.token(), this.token());
    const View = /** @type {any} */ (globalThis)[this.token()];
    const offset = this.token();
    const length = this.token();
    return new View(this.value(), offset, length);
  }
}

/**
 * Assigning is faster, but would reach an inherited setter, such as that of `__proto__`.
 * @param {any} object
 * @param {string} key
 * @param {unknown} value
 */
function setProperty(object, key, value) {
  if (!(key in object)) object[key] = value;
  else
    Object.defineProperty(object, key, {
      value,
      writable: true,
      enumerable: true,
      configurable: true,
    });
}
