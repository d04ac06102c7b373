// `slicewise/json`: `JSON.parse` and `JSON.stringify` as jobs, for large documents.
import { ItemParser } from './json/item-parser.js';
import { LineParser } from './json/line-parser.js';
import { Parser } from './json/parser.js';
import { createStream } from './json/stream.js';
import { Writer } from './json/writer.js';
import { check, checkKeys } from './shared/arguments.js';
import { TextReader } from './tasks/input.js';
import { startJob } from './tasks/job.js';
import { JOB_OPTIONS, readOptions } from './tasks/options.js';
import { createSource } from './tasks/source.js';

/** @import { Kind } from './shared/arguments.js' */
/** @import { TaskOptions } from './tasks/types.js' */

/** @typedef {import('./tasks/types.js').Input} Input */

/**
 * @typedef {object} ItemsOptions
 * @property {readonly (string | number)[] | undefined} [path] The keys and indexes that lead to the
 *   array; by default none, for the top array.
 */

/**
 * `indent` is a number of spaces or a string of blanks, as the third argument of `JSON.stringify` is.
 * @typedef {TaskOptions & { indent?: number | string | undefined }} StringifyOptions
 */

/** A blank in place of a byte order mark keeps the positions. */
const BYTE_ORDER_MARK = ' ';

/** @type {Kind} */
const PATH = {
  expected: 'an array of keys',
  accepts: (path) =>
    Array.isArray(path) && path.every((key) => typeof key === 'string' || Number.isInteger(key)),
};

/** @type {Kind} */
const INDENT = {
  expected: 'a whole number, 0 or more, or a string of spaces and tabs',
  accepts: (value) =>
    typeof value === 'string' ? /^[ \t]*$/.test(value) : Number.isInteger(value) && value >= 0,
};

/**
 * @param {unknown} input
 * @param {import('./tasks/job.js').Job} job
 */
function* parseSteps(input, job) {
  const { progress } = job;
  const reader = new TextReader('parse', BYTE_ORDER_MARK);
  const parser = new Parser('parse');
  /** @param {string} text */
  function* take(text) {
    parser.write(text);
    if (progress) progress.done = reader.done;
    yield;
    return false;
  }
  yield* reader.read(input, take, job, progress);
  // In this order, a download that breaks off inside a character has an unexpected end.
  const value = parser.end();
  reader.end();
  return value;
}

/**
 * Resolves to what `JSON.parse` gives for the input's text. Bytes must be UTF-8, a Response must be
 * `ok`, and a stream is parsed while it arrives. Progress counts the characters of a string, and
 * otherwise bytes.
 * @template [T=any] Is not checked against the text.
 * @param {Input | PromiseLike<Input>} input
 * @param {TaskOptions} [options]
 * @returns {Promise<T>}
 */
export function parse(input, options) {
  return startJob(() => ({
    options: readOptions('parse', options),
    name: 'parse',
    steps: (job) => parseSteps(input, job),
  }));
}

/**
 * The items of an array in a JSON document, for a loop or for `for await`. The input is read as by
 * `parse`, but only as fast as the items are visited, and the document is never held whole.
 * @template [T=any] Is not checked against the text.
 * @param {Input | PromiseLike<Input>} input
 * @param {ItemsOptions} [options]
 * @returns {AsyncIterable<T>}
 */
export function items(input, options = {}) {
  checkKeys('items', 'options', options, ['path']);
  const { path = [] } = options;
  check('items', 'options.path', path, PATH);
  const keys = path.map(String);
  return createSource('items', input, () => new ItemParser(keys), BYTE_ORDER_MARK);
}

/**
 * The value on each line of JSON Lines, by the rules of `items`. Blank lines are skipped.
 * @template [T=any] Is not checked against the text.
 * @param {Input | PromiseLike<Input>} input
 * @returns {AsyncIterable<T>}
 */
export function jsonLines(input) {
  return createSource('jsonLines', input, () => new LineParser('jsonLines'));
}

/**
 * @param {string} caller
 * @param {StringifyOptions | undefined} options
 * @param {unknown} third Refused, where ignoring it would give another text than the built-in's.
 */
function readStringifyOptions(caller, options, third) {
  if (third) throw new TypeError(`${caller}: pass the indent as an option, as in { indent: 2 }`);
  const checked = readOptions(caller, options, [...JOB_OPTIONS, 'indent']);
  const indent = options?.indent ?? 0;
  check(caller, 'options.indent', indent, INDENT);
  // As in `JSON.stringify`, a level has at most ten characters.
  const gap = typeof indent === 'string' ? indent.slice(0, 10) : ' '.repeat(Math.min(indent, 10));
  return { checked, gap };
}

/**
 * Resolves to what `JSON.stringify(value, null, options.indent)` gives. The value is read while the
 * job runs, and the job rejects if an array's items move meanwhile. Progress counts the characters
 * written.
 * @param {unknown} value
 * @param {StringifyOptions} [options]
 * @param {never} [indent] Belongs in the options.
 * @returns {Promise<string>}
 */
export function stringify(value, options, indent) {
  return startJob(() => {
    const { checked, gap } = readStringifyOptions('stringify', options, indent);
    return {
      options: checked,
      name: 'stringify',
      steps: (job) => new Writer('stringify', job, gap).document(value),
    };
  });
}

/**
 * The text of `stringify` as a stream of UTF-8 bytes. The job starts at the first read, and writes
 * only as fast as the stream is read. An error or an abort fails the stream.
 * @param {unknown} value
 * @param {StringifyOptions} [options]
 * @param {never} [indent] Belongs in the options.
 * @returns {ReadableStream<ReturnType<TextEncoder['encode']>>}
 */
export function stringifyStream(value, options, indent) {
  const { checked, gap } = readStringifyOptions('stringifyStream', options, indent);
  return createStream(value, checked, gap);
}
