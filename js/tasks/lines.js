// The lines of a text, as a source.
import { createSource, MAX_LENGTH, tooLong } from './source.js';

/** @import { Input } from './types.js' */

export class LineSplitter {
  /** @param {string} caller */
  constructor(caller) {
    this.caller = caller;
    /** @type {unknown[]} */
    this.items = [];
    /** The line whose end has not come yet, with its length and its number. */
    this.line = '';
    this.length = 0;
    this.number = 1;
  }

  /** @param {string} text */
  write(text) {
    const parts = text.split('\n');
    this.extend(parts[0]);
    for (let index = 1; index < parts.length; index++) {
      this.give(this.line.endsWith('\r') ? this.line.slice(0, -1) : this.line);
      this.line = '';
      this.length = 0;
      this.number++;
      this.extend(parts[index]);
    }
  }

  end() {
    if (this.length > 0) this.give(this.line);
  }

  /** @param {string} part */
  extend(part) {
    if (part === '') return;
    this.line += part;
    this.length += part.length;
    const longest = part.endsWith('\r') ? MAX_LENGTH + 1 : MAX_LENGTH;
    if (this.length > longest) throw tooLong(this.caller, `line ${this.number}`);
  }

  /** @param {string} line */
  give(line) {
    this.items.push(line);
  }
}

/**
 * A line that is cut from a text holds that whole text in memory. With copies, a loop that keeps a
 * few lines of a file does not keep the file.
 */
class CopyingSplitter extends LineSplitter {
  /** @param {string} line */
  give(line) {
    // The engine copies the line to join it with the blank.
    this.items.push(` ${line}`.slice(1));
  }
}

/**
 * The lines of a text, without their `\n` or `\r\n`, for a loop or for `for await`. Bytes must be
 * UTF-8, and a Response must be `ok`. A loop's progress counts the characters of a string, and
 * otherwise bytes.
 * @param {Input | PromiseLike<Input>} input
 * @returns {AsyncIterable<string>}
 */
export function lines(input) {
  const Splitter = typeof input === 'string' ? LineSplitter : CopyingSplitter;
  return createSource('lines', input, () => new Splitter('lines'));
}
