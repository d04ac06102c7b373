// Parses a document for the items of one array. It checks the rest, and keeps none of that.
import { MAX_LENGTH, tooLong } from '../tasks/source.js';
import { Parser } from './parser.js';

/** @param {unknown} value */
function kindOf(value) {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'an array';
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

export class ItemParser extends Parser {
  /** @param {string[]} path */
  constructor(path) {
    super('items');
    this.path = path;
    /** @type {unknown[]} */
    this.items = [];
    /** The values on the path that have begun: the top value first, and the array last. @type {unknown[]} */
    this.trail = [];
    /** The position of the open item, if there is one. @type {number | undefined} */
    this.itemStart = undefined;
  }

  /** @param {string} more */
  write(more, isLast = false) {
    super.write(more, isLast);
    if (this.inner.opener === '"' && this.itemStart === undefined) this.inner.value = '';
    this.checkLength(this.position + this.text.length);
  }

  end() {
    super.end();
    this.checkFound();
  }

  /** @param {string} opener */
  open(opener) {
    const level = this.outer.length;
    const isOnPath = this.isOnPath();
    super.open(opener);
    if (!isOnPath) return;
    if (level > this.path.length) this.itemStart = this.position + this.text.length;
    else this.follow(level, this.inner.key, this.inner.value);
  }

  close() {
    if (this.isOnPath()) this.checkFound();
    this.checkLength(this.position + this.text.length + 1);
    super.close();
  }

  /** @param {string | number} key @param {any} value */
  add(key, value) {
    const level = this.outer.length;
    if (!this.isOnPath()) {
      if (this.itemStart !== undefined) super.add(key, value);
    } else if (level > this.path.length) {
      this.items.push(value);
      this.itemStart = undefined;
    } else if (value !== this.trail[level] && this.follow(level, key, value)) {
      // It came whole, so the rest of the path must be in it.
      for (const next of this.path.slice(level)) {
        if (!Object.prototype.propertyIsEnumerable.call(value, next)) this.checkFound();
        value = value[next];
        this.follow(this.trail.length, next, value);
      }
      this.items = value;
    }
  }

  /** Whether `inner` is the document itself, or a value on the path. */
  isOnPath() {
    const level = this.outer.length;
    return (
      level === 0 || (level <= this.trail.length && this.inner.value === this.trail[level - 1])
    );
  }

  /**
   * Takes a member of a value on the path, and tells whether the path goes on with that member.
   * @param {number} level How many keys lead to the member.
   * @param {string | number} key
   * @param {unknown} value
   */
  follow(level, key, value) {
    if (level > 0 && String(key) !== this.path[level - 1]) return false;
    // `JSON.parse` takes the last of equal keys, but the items under the first have been given.
    if (level < this.trail.length) throw this.noArray(level, 'occurs twice');
    const fits = level < this.path.length ? Object(value) === value : Array.isArray(value);
    if (!fits) throw this.noArray(level, `is ${kindOf(value)}`);
    this.trail.push(value);
    return true;
  }

  checkFound() {
    if (this.trail.length <= this.path.length) throw this.noArray(this.trail.length, 'is missing');
  }

  /** @param {number} level @param {string} problem */
  noArray(level, problem) {
    const { path } = this;
    const culprit = level > 0 ? JSON.stringify(path[level - 1]) : 'the top value';
    return new TypeError(
      `items: the path ${JSON.stringify(path)} leads to no array: ${culprit} ${problem}`,
    );
  }

  /** Outside an item, only a key, a number or blanks can pile up. @param {number} end */
  checkLength(end) {
    const start = this.itemStart ?? this.position;
    if (end - start > MAX_LENGTH) throw tooLong('items', `the item at position ${start}`);
  }
}
