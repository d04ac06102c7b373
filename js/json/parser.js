// Parses a document that comes in chunks. The engine parses the text between two marks (marks.js),
// so only the few values that span chunks are put together here.
import { findMarks, lengthOfWholeEscapes } from './marks.js';
import { errorFor, findMistake, syntaxError } from './mistakes.js';

/**
 * A value whose end has not come yet.
 * @typedef {object} OpenValue
 * @property {string} opener `[`, `{` or `"`, or nothing for the document itself.
 * @property {any} value What has been parsed of it.
 * @property {string | number} key Its key or index in the value around it.
 * @property {number} length How many items it has had, if it is an array.
 * @property {'opener' | 'comma' | 'member'} after What the text that is not yet parsed follows.
 */

/** @type {Record<string, string>} */
const CLOSERS = { '': '', '[': ']', '{': '}', '"': '"' };
/** @type {Record<string, string>} */
const SAMPLE_MEMBERS = { '': 'null', '[': 'null', '{': '"":null' };

/** @param {string} text */
export const isBlank = (text) => !/[^ \t\n\r]/.test(text);

/**
 * As `JSON.parse` does, this passes by what the object inherits, such as the setter `__proto__`.
 * @param {any} object @param {string} key @param {unknown} value
 */
function define(object, key, value) {
  if (key in Object.prototype) {
    const property = { value, writable: true, enumerable: true, configurable: true };
    Object.defineProperty(object, key, property);
  } else {
    object[key] = value;
  }
}

export class Parser {
  /** @param {string} caller What the messages of errors start with. */
  constructor(caller) {
    this.caller = caller;
    /** @type {OpenValue} */
    this.inner = { opener: '', value: undefined, key: '', length: 0, after: 'opener' };
    /** The values around `inner`. @type {OpenValue[]} */
    this.outer = [];
    /** The text since the last cut, and its position in the document. */
    this.text = '';
    this.position = 0;
    /** How much of `text` is known to have no mistake. */
    this.checkedLength = 0;
    /** The end of the last chunk, if that may be half an escape. */
    this.heldBack = '';
    /** A key is never cut, so its quotes are passed over. */
    this.inKey = false;
  }

  /** @param {string} more */
  write(more, isLast = false) {
    if (!isLast) this.checkUncutText();
    const all = this.heldBack + more;
    const chunk = isLast ? all : all.slice(0, lengthOfWholeEscapes(all));
    this.heldBack = all.slice(chunk.length);
    const inValue = this.inner.opener === '"';
    const depth = this.outer.length - +inValue;
    let from = 0;
    for (const index of findMarks(chunk, inValue || this.inKey, depth, this.caller)) {
      this.text += chunk.slice(from, index);
      const mark = chunk[index];
      const isOfKey = mark === '"' && (this.inKey || this.awaitsKey());
      if (isOfKey) this.inKey = !this.inKey;
      else this.cut(mark);
      from = isOfKey ? index : index + 1;
    }
    this.text += chunk.slice(from);
    if (this.inner.opener === '"' && !isLast) this.cut('');
  }

  end() {
    this.write('', true);
    if (this.outer.length > 0) throw this.mistake('');
    if (this.inner.after === 'member') {
      if (!isBlank(this.text)) throw this.mistake('');
    } else {
      if (isBlank(this.text))
        throw syntaxError(this.caller, 'the input is empty', this.text.length);
      this.add('', this.parse(this.text, ''));
    }
    return this.inner.value;
  }

  awaitsKey() {
    return this.inner.opener === '{' && isBlank(this.text);
  }

  /** Takes in `text` and the mark after it. @param {string} mark Empty in the middle of a string. */
  cut(mark) {
    const { inner } = this;
    if (inner.opener === '"') inner.value += this.parse(`"${this.text}"`, mark);
    if (mark === ',' || mark === ']' || mark === '}') this.addMembers(mark);
    if (mark && mark === CLOSERS[inner.opener]) this.close();
    else if (mark && mark !== ',') this.open(mark);
    this.position += this.text.length + mark.length;
    this.text = '';
    this.checkedLength = 0;
  }

  /** @param {string} mark A comma or a closing bracket. */
  addMembers(mark) {
    const { inner } = this;
    const { opener, after } = inner;
    if (!opener || (mark !== ',' && mark !== CLOSERS[opener])) throw this.mistake(mark);
    let { text } = this;
    if (isBlank(text)) {
      if (after === 'comma' || (after === 'opener' && mark === ',')) throw this.mistake(mark);
    } else {
      if (after === 'member') text = this.afterComma(mark);
      const members = this.parse(opener + text + CLOSERS[opener], mark);
      if (opener === '[') for (const member of members) this.add(inner.length++, member);
      else for (const key of Object.keys(members)) this.add(key, members[key]);
    }
    inner.after = 'comma';
  }

  /** The members that follow the comma with which `text` must start. @param {string} mark */
  afterComma(mark) {
    const comma = this.text.indexOf(',');
    const rest = this.text.slice(comma + 1);
    if (comma < 0 || !isBlank(this.text.slice(0, comma)) || isBlank(rest)) throw this.mistake(mark);
    return rest;
  }

  /** @param {string} opener Before it, `text` holds only the key of an object's member. */
  open(opener) {
    const { inner, text } = this;
    const hasKey = inner.opener === '{';
    if (inner.after === 'member' || !(hasKey || isBlank(text))) throw this.mistake(opener);
    const key = hasKey ? Object.keys(this.parse(`{${text} 0}`, opener))[0] : inner.length++;
    this.outer.push(inner);
    this.inner = {
      opener,
      value: JSON.parse(opener + CLOSERS[opener]),
      key,
      length: 0,
      after: 'opener',
    };
  }

  close() {
    const { key, value } = this.inner;
    this.inner = /** @type {OpenValue} */ (this.outer.pop());
    this.inner.after = 'member';
    this.add(key, value);
  }

  /** Takes a whole member of `inner`. @param {string | number} key @param {unknown} value */
  add(key, value) {
    const { inner } = this;
    if (inner.opener === '[') inner.value.push(value);
    else if (inner.opener === '{') define(inner.value, String(key), value);
    else inner.value = value;
  }

  /** @param {string} piece Made from `text`. @param {string} mark */
  parse(piece, mark) {
    try {
      return JSON.parse(piece);
    } catch (error) {
      throw error instanceof SyntaxError ? this.mistake(mark) : error;
    }
  }

  /**
   * Text that is no JSON may never come to a mark, and would pile up for as long as it arrives. It
   * is checked each time that it has doubled, so that the checks of a huge key stay cheap.
   */
  checkUncutText() {
    if (this.text.length <= 2 * this.checkedLength) return;
    this.checkedLength = this.text.length;
    if (this.findMistakeIn(this.text).index < this.text.length) throw this.mistake('');
  }

  /** @param {string} text What follows the last cut. */
  findMistakeIn(text) {
    const { opener, after } = this.inner;
    // A short text after which the same things may come.
    const member = after === 'opener' ? '' : SAMPLE_MEMBERS[opener];
    const context = opener + member + (after === 'comma' ? ',' : '');
    const { index, isSecondValue } = findMistake(context + text);
    return { index: index - context.length, isSecondValue };
  }

  /** The error for a mistake that lies in `text` or is the mark after it. @param {string} mark */
  mistake(mark) {
    const text = this.text + mark;
    return errorFor(this.caller, this.findMistakeIn(text), text, this.position);
  }
}
