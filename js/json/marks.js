// Finds the places at which a chunk of JSON text can be cut. It checks no syntax: the engine does,
// when it parses what lies between those places. Patterns pass over the text, because they take less
// than half the time of a loop over its characters.
import { MAX_DEPTH, tooDeep } from './limits.js';

const STRING = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"/.source;

/**
 * The pattern of plain characters, whole strings, and whole arrays and objects, in any order.
 * @param {number} depth How deep the arrays and objects may be nested.
 * @param {string} plain The pattern of a run of plain characters.
 * @returns {string}
 */
function wholeValues(depth, plain = '[^"[\\]{}]*') {
  const container = depth > 0 ? `|[[{]${wholeValues(depth - 1)}[\\]}]` : '';
  return `${plain}(?:(?:${STRING}${container})${plain})*`;
}

/**
 * Matches the members that a comma follows, which are its group, and then as much more as is whole.
 * @param {number} depth
 */
function membersPattern(depth) {
  const member = wholeValues(depth, '[^"[\\]{},]*');
  return new RegExp(`((?:${member},)*)${member}`, 'y');
}

/** Most of a document is records that are no deeper than this. */
const RECORD_DEPTH = 4;
const RECORDS = membersPattern(RECORD_DEPTH);
const FLAT_MEMBERS = membersPattern(0);

/** @param {string} text @param {number} index */
function isEscaped(text, index) {
  let start = index;
  while (start > 0 && text[start - 1] === '\\') start--;
  return (index - start) % 2 === 1;
}

/** The index of the quote that ends the string in which a text starts, or -1. @param {string} text */
function endOfString(text) {
  let quote = text.indexOf('"');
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
 * @returns {number[]}
 */
export function findMarks(chunk, inString, depth) {
  const quote = inString ? endOfString(chunk) : -1;
  if (inString && quote < 0) return [];
  const marks = [quote];
  /** For each bracket that this chunk has opened: the last comma before it, and its own index. */
  const opened = [];
  let comma = -1;
  let index = quote + 1;
  for (; ; index++) {
    const pattern = depth + RECORD_DEPTH <= MAX_DEPTH ? RECORDS : FLAT_MEMBERS;
    pattern.lastIndex = index;
    const [whole, toLastComma] = /** @type {RegExpExecArray} */ (pattern.exec(chunk));
    if (toLastComma) comma = index + toLastComma.length - 1;
    index += whole.length;
    if (index === chunk.length || chunk[index] === '"') break;
    if (chunk[index] === '[' || chunk[index] === '{') {
      if (++depth > MAX_DEPTH) throw tooDeep('parse');
      opened.push(comma, index);
      comma = -1;
    } else {
      depth--;
      if (opened.pop() === undefined) marks.push(comma, index);
      comma = opened.pop() ?? -1;
    }
  }
  return marks.concat(opened, comma, index).filter((mark) => mark >= 0 && mark < chunk.length);
}
