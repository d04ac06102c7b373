// Finds the places at which a chunk of JSON text can be cut. It checks no syntax: the engine does,
// when it parses what lies between those places.
import { MAX_DEPTH, tooDeep } from './limits.js';

const QUOTE = 0x22;
const COMMA = 0x2c;
const BACKSLASH = 0x5c;
const OPEN_ARRAY = 0x5b;
const CLOSE_ARRAY = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/.source;
const NO_QUOTE_OR_BRACKET = /[^"[\]{}]*/.source;

/**
 * The pattern of an array or object that is nested at most so deep.
 * @param {number} depth
 * @returns {string}
 */
function containerPattern(depth) {
  const part = depth > 1 ? `(?:${STRING}|${containerPattern(depth - 1)})` : STRING;
  return `[[{]${NO_QUOTE_OR_BRACKET}(?:${part}${NO_QUOTE_OR_BRACKET})*[\\]}]`;
}

// Most of a document is records of little depth. A pattern passes over one in less than half the
// time that a loop over its characters takes. But not in Safari's engine, whose errors have a
// `line`: there the pattern takes over ten times as long as the loop.
const SKIPS_RECORDS = !('line' in new Error());
const RECORD_DEPTH = 4;
const RECORD = new RegExp(containerPattern(RECORD_DEPTH), 'y');

/** @param {string} text @param {number} index */
function isEscaped(text, index) {
  let start = index;
  while (start > 0 && text.charCodeAt(start - 1) === BACKSLASH) start--;
  return (index - start) % 2 === 1;
}

/** The index of the quote that ends a string, or -1. @param {string} text @param {number} from */
function endOfString(text, from) {
  let quote = text.indexOf('"', from);
  while (quote > 0 && isEscaped(text, quote)) quote = text.indexOf('"', quote + 1);
  return quote;
}

/** The text's length, less an escape at its end that may be incomplete. @param {string} text */
export function lengthOfWholeEscapes(text) {
  const tail = Math.max(0, text.length - '\\u000'.length);
  const backslash = tail + text.slice(tail).lastIndexOf('\\');
  return backslash < tail || isEscaped(text, backslash) ? text.length : backslash;
}

/**
 * The marks of a chunk are the indexes, in order, of:
 * - each bracket and quote whose partner is in another chunk;
 * - the last comma between two such marks, leaving aside the values that are whole in this chunk.
 * @param {string} chunk
 * @param {boolean} inString Whether the chunk starts inside a string.
 * @param {number} depth How many arrays and objects are open at its start.
 * @param {string} caller
 * @returns {number[]}
 */
export function findMarks(chunk, inString, depth, caller) {
  const first = inString ? endOfString(chunk, 0) : -1;
  if (inString && first < 0) return [];
  const marks = inString ? [first] : [];
  /** For each bracket that this chunk has opened: the last comma before it, or -1, and its index. */
  const opened = [];
  let comma = -1;
  let quote = -1;
  for (let index = first + 1; index < chunk.length; index++) {
    const code = chunk.charCodeAt(index);
    if (code === QUOTE) {
      const end = endOfString(chunk, index + 1);
      if (end < 0) {
        quote = index;
        break;
      }
      index = end;
    } else if (code === COMMA) {
      comma = index;
    } else if (code === OPEN_ARRAY || code === OPEN_OBJECT) {
      RECORD.lastIndex = index;
      if (SKIPS_RECORDS && depth + RECORD_DEPTH <= MAX_DEPTH && RECORD.test(chunk)) {
        index = RECORD.lastIndex - 1;
        continue;
      }
      if (++depth > MAX_DEPTH) throw tooDeep(caller);
      opened.push(comma, index);
      comma = -1;
    } else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) {
      depth--;
      if (opened.pop() === undefined) marks.push(comma, index);
      comma = opened.pop() ?? -1;
    }
  }
  return marks.concat(opened, comma, quote).filter((index) => index >= 0);
}
