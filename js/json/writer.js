// Writes a value as JSON in steps. The engine writes every part that is small, so only the large
// arrays, objects and strings are taken apart here.
import { sampleArray } from '../tasks/array-samples.js';
import { MAX_DEPTH, tooDeep } from './limits.js';

/** @typedef {import('../tasks/job.js').Steps<void>} Steps */

/** About how many characters the engine writes in one step. */
const PIECE = 32 * 1024;

/** What any value counts as, in characters, besides the length of a string. */
const VALUE_SIZE = 8;

/** What a date counts as. Its text is shorter, but slow to make. */
const DATE_SIZE = 64;

// Appended one by one, short parts would take several times the memory of their text, so they are
// joined first. For a long part, that copy would only cost time.
const SHORT_PART = 1024;
const MOST_PARTS = 1024;

/** How many items of a typed array are written in one step. */
const TYPED_ITEMS = 1024;

/** @param {any} value */
const hasToJSON = (value) =>
  (typeof value === 'bigint' || Object(value) === value) && typeof value.toJSON === 'function';

/** @param {any} value @param {string | number} key */
const afterToJSON = (value, key) => (hasToJSON(value) ? value.toJSON(String(key)) : value);

/** @param {unknown} value */
const isOmitted = (value) => ['undefined', 'function', 'symbol'].includes(typeof value);

/** Whether JSON lists the value's members. @param {unknown} value */
const hasMembers = (value) =>
  typeof value === 'object' &&
  !/ (Null|Number|String|Boolean|BigInt)]/.test(Object.prototype.toString.call(value)) &&
  !(/** @type {any} */ (JSON).isRawJSON?.(value));

/** BigInts are left aside, since they may have a `toJSON`. @param {any} value */
const isLongTypedArray = (value) =>
  ArrayBuffer.isView(value) && typeof (/** @type {any} */ (value)[TYPED_ITEMS]) === 'number';

/**
 * The keys of the properties that a program has added to a typed array. No function lists them
 * without the items, so this cannot be sliced. Listing values is quicker than listing keys.
 * @param {ArrayLike<number>} array
 */
const keysAfterItems = (array) =>
  Object.values(array).length > array.length ? Object.keys(array).slice(array.length) : [];

export class Writer {
  /**
   * @param {string} caller
   * @param {import('../tasks/job.js').Job} job
   * @param {string} gap One level of indentation.
   */
  constructor(caller, job, gap) {
    this.caller = caller;
    this.job = job;
    this.gap = gap;
    this.progress = job.progress;
    this.text = '';
    /** The short parts that follow `text`. @type {string[]} */
    this.parts = [];
    /** Of the text and the parts together. */
    this.length = 0;
    // These three are stacks. A Set that changes for every record leaves more garbage than the text.
    /** The arrays and objects that are being written. @type {object[]} */
    this.ancestors = [];
    /**
     * Those inside which the room ran out, so that none is measured twice. The last is written next.
     * @type {unknown[]}
     */
    this.large = [];
    /** Where each open array has got to. @type {{ array: ArrayLike<unknown>, index: number, end: number }[]} */
    this.cursors = [];
  }

  /**
   * @param {unknown} value
   * @returns {import('../tasks/job.js').Steps<any>} What is left to take of the text, if there is one.
   */
  *document(value) {
    yield;
    const root = afterToJSON(value, '');
    if (isOmitted(root)) return undefined;
    this.job.sampleInput = () => this.sampleOpenArrays();
    yield* this.value(root, value);
    return this.take();
  }

  /** Gives the text that has been written since the last call. */
  take() {
    const text = this.text + this.parts.join('');
    this.text = '';
    this.parts = [];
    this.length = 0;
    return text;
  }

  /** What starts a line at that depth: nothing, unless the text is indented. */
  newLine(depth = this.ancestors.length) {
    return this.gap && `\n${this.gap.repeat(depth)}`;
  }

  /**
   * The engine's text for a value whose own `toJSON` must not be called (again).
   * @param {unknown} value
   */
  textAsItIs(value, depth = this.ancestors.length) {
    const { gap } = this;
    const plain = hasToJSON(value) ? { toJSON: () => value } : value;
    const text = JSON.stringify(plain, undefined, gap || undefined) ?? 'null';
    return gap && depth > 0 ? text.replaceAll('\n', this.newLine(depth)) : text;
  }

  /** Ends the innermost array or object. @param {string} bracket @param {boolean} isEmpty */
  close(bracket, isEmpty) {
    this.add(isEmpty ? bracket : this.newLine(this.ancestors.length - 1) + bracket);
  }

  /** What comes before a member's value. @param {string} quotedKey @param {boolean} isFirst */
  addKey(quotedKey, isFirst) {
    this.add(`${isFirst ? '' : ','}${this.newLine()}${quotedKey}${this.gap ? ': ' : ':'}`);
  }

  /** Items that other code pushes during a pause are written. Those that a `toJSON` pushes are not. */
  sampleOpenArrays() {
    const checks = this.cursors.map((cursor) => {
      const { array, index, end } = cursor;
      const { length } = array;
      const check = sampleArray(array, index);
      return () => {
        check();
        cursor.end = end + array.length - length;
      };
    });
    return () => checks.forEach((check) => void check());
  }

  /** @param {string} text */
  add(text) {
    if (this.progress) this.progress.done += text.length;
    this.length += text.length;
    if (text.length < SHORT_PART && this.parts.length < MOST_PARTS) {
      this.parts.push(text);
    } else {
      this.text += this.parts.join('') + text;
      this.parts = [];
    }
  }

  /** @param {unknown} value */
  isKnownLarge(value) {
    return this.large.length > 0 && this.large[this.large.length - 1] === value;
  }

  /**
   * About how many characters a member takes. Infinity if it must be taken apart: it is too large or
   * too deep, or a `toJSON` in it could give anything.
   * @param {unknown} member
   */
  sizeOf(member) {
    if (this.isKnownLarge(member)) return Infinity;
    const size = this.measure(member, 0, this.ancestors.length);
    return size > PIECE ? Infinity : size;
  }

  /**
   * Adds a value's size to `size`, and gives up once the sum is more than a piece.
   * @param {any} value @param {number} size @param {number} depth
   * @returns {number}
   */
  measure(value, size, depth) {
    size += VALUE_SIZE + depth * this.gap.length;
    if (typeof value === 'string') return size + value.length;
    if (typeof value !== 'object') {
      const mayHaveToJSON = typeof value === 'function' || typeof value === 'bigint';
      return mayHaveToJSON && hasToJSON(value) ? Infinity : size;
    }
    if (value === null) return size;
    const { toJSON } = value;
    if (toJSON === Date.prototype.toJSON) return size + DATE_SIZE;
    if (typeof toJSON === 'function' || depth >= MAX_DEPTH) return Infinity;
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length && size <= PIECE; index++) {
        size = this.measure(value[index], size, depth + 1);
      }
    } else if (isLongTypedArray(value)) {
      return Infinity;
    } else {
      for (const key in value) {
        if (size > PIECE) break;
        // biome-ignore lint/suspicious/noPrototypeBuiltins: only this form is free in `for...in`
        if (!Object.prototype.hasOwnProperty.call(value, key)) continue;
        size = this.measure(value[key], size + key.length, depth + 1);
      }
    }
    if (size > PIECE) this.large.push(value);
    return size;
  }

  /**
   * @param {any} value What the `toJSON` of `original` gave, or else `original` itself.
   * @param {unknown} original
   * @returns {Steps}
   */
  *value(value, original) {
    if (value !== original && this.sizeOf(value) < Infinity) {
      return this.add(this.textAsItIs(value));
    }
    if (this.isKnownLarge(value)) this.large.pop();
    yield;
    if (typeof value === 'string') return yield* this.string(value);
    if (!hasMembers(value)) return this.add(this.textAsItIs(value));
    const { ancestors } = this;
    if (ancestors.includes(value))
      throw new TypeError(`${this.caller}: the value has a circular structure`);
    if (ancestors.length >= MAX_DEPTH) throw tooDeep(this.caller);
    ancestors.push(value);
    if (Array.isArray(value)) yield* this.array(value);
    else if (isLongTypedArray(value)) yield* this.typedArray(value);
    else yield* this.object(value);
    ancestors.pop();
  }

  /** @param {string} string @returns {Steps} */
  *string(string) {
    this.add('"');
    for (let start = 0, end = 0; start < string.length; start = end) {
      end = start + PIECE;
      // The halves of a surrogate pair would be escaped if they were parted.
      if (Number(string.codePointAt(end - 1)) > 0xffff) end++;
      this.add(JSON.stringify(string.slice(start, end)).slice(1, -1));
      yield;
    }
    this.add('"');
  }

  /** @param {unknown[]} array @returns {Steps} */
  *array(array) {
    const cursor = { array, index: 0, end: array.length };
    const depth = this.ancestors.length - 1;
    const ending = `${this.newLine(depth)}]`;
    this.cursors.push(cursor);
    this.add('[');
    while (cursor.index < cursor.end) {
      const { index, end } = cursor;
      if (index > 0) this.add(',');
      const items = this.smallItems(array, index, end);
      if (items.length > 0) {
        this.add(this.textAsItIs(items, depth).slice(1, -ending.length));
      } else {
        this.add(this.newLine());
        const item = array[index];
        yield* this.value(afterToJSON(item, index), item);
      }
      cursor.index += items.length || 1;
      yield;
    }
    this.close(']', cursor.index === 0);
    this.cursors.pop();
  }

  /**
   * The items from `start` on, until they fill a piece or a large item comes.
   * @param {unknown[]} array @param {number} start @param {number} end
   */
  smallItems(array, start, end) {
    const items = [];
    for (let index = start, size = 0; index < end && size < PIECE; index++) {
      const item = array[index];
      size += this.sizeOf(item);
      if (size < Infinity) items.push(item);
    }
    return items;
  }

  /** @param {any} array A typed array, which JSON writes as an object. @returns {Steps} */
  *typedArray(array) {
    const cursor = { array, index: 0, end: array.length };
    const otherKeys = keysAfterItems(array);
    this.cursors.push(cursor);
    this.add('{');
    while (cursor.index < cursor.end) {
      yield;
      const end = Math.min(cursor.index + TYPED_ITEMS, cursor.end);
      for (let { index } = cursor; index < end; index++) {
        this.addKey(`"${index}"`, index === 0);
        this.add(JSON.stringify(array[index]));
      }
      cursor.index = end;
    }
    this.cursors.pop();
    yield* this.members(array, otherKeys, false);
  }

  /** @param {Record<string, unknown>} object @returns {Steps} */
  *object(object) {
    this.add('{');
    yield* this.members(object, Object.keys(object), true);
  }

  /**
   * Writes these members, and ends the object.
   * @param {Record<string, unknown>} object
   * @param {string[]} keys
   * @param {boolean} isEmpty Whether no member has been written yet.
   * @returns {Steps}
   */
  *members(object, keys, isEmpty) {
    let size = 0;
    for (const key of keys) {
      if (size >= PIECE) {
        size = 0;
        yield;
      }
      const member = object[key];
      size += key.length + this.sizeOf(member);
      const value = afterToJSON(member, key);
      if (isOmitted(value)) continue;
      this.addKey(JSON.stringify(key), isEmpty);
      isEmpty = false;
      if (size < Infinity) this.add(this.textAsItIs(value));
      else yield* this.value(value, member);
    }
    this.close('}', isEmpty);
  }
}
