// An object whose members are still to be written.
import { sampleArray } from '../tasks/array-samples.js';
import { BYTES_PER_VALUE } from './draft.js';
import { tagOf } from './kinds.js';
import * as P from './pieces.js';

export class Part {
  /** @param {number} kind @param {number} number @param {any} source */
  constructor(kind, number, source) {
    this.kind = kind;
    this.number = number;
    this.source = source;
    /** Of the next item, key or byte. */
    this.index = 0;
    this.holes = 0;
    /** @type {string[] | undefined} */
    this.keys = undefined;
    /** @type {Iterator<any> | undefined} */
    this.iterator = undefined;
    /** Throws if other code has spoiled the source since `pause`. @type {(() => void) | undefined} */
    this.check = undefined;
  }

  /** Listed once, since that is one long step for a large object. */
  listKeys() {
    if (!this.keys) this.keys = Object.keys(this.source);
    return this.keys;
  }

  /** How many values it has, without theirs. @returns {number} */
  get size() {
    const { kind, source } = this;
    if (kind === P.OBJECT) return this.listKeys().length;
    if (kind === P.ARRAY) return source.length;
    if (kind === P.BUFFER) return source.byteLength / BYTES_PER_VALUE;
    if (kind === P.MAP) return 2 * source.size;
    return kind === P.SET ? source.size : 1;
  }

  pause() {
    const { source, size } = this;
    const checkSize = () => {
      if (this.size >= size) return;
      throw new Error(`The ${tagOf(source)} shrank while it crossed between threads; pass a copy`);
    };
    this.check = this.kind === P.ARRAY ? sampleArray(source, this.index) : checkSize;
  }
}
