// Parses JSON Lines: one value on each line that is not blank.
import { LineSplitter } from '../tasks/lines.js';
import { MAX_DEPTH } from './limits.js';
import { isBlank, Parser } from './parser.js';

/** A line up to this length cannot be nested too deep, so the engine can parse it alone. */
const SHORT_LINE = 2 * MAX_DEPTH;

/** In JSON Lines, a second value on a line is a mistake like any other. */
class ValueParser extends Parser {
  /** @param {string} text */
  findMistakeIn(text) {
    return { ...super.findMistakeIn(text), isSecondValue: false };
  }
}

export class LineParser extends LineSplitter {
  /** @param {string} caller */
  constructor(caller) {
    super(caller);
    /** Takes a long line in pieces, so that it is sliced too. @type {Parser | undefined} */
    this.parser = undefined;
    this.isBlank = true;
  }

  /** @param {string} part */
  extend(part) {
    super.extend(part);
    this.isBlank &&= isBlank(part);
    if (this.length <= SHORT_LINE) return;
    // The last character is held back, since it may be the `\r` of a line end.
    this.feed(this.line.slice(0, -1));
    this.line = this.line.slice(-1);
  }

  /** @param {string} text */
  feed(text) {
    this.parser ??= new ValueParser(`${this.caller}: line ${this.number}`);
    this.parser.write(text);
    return this.parser;
  }

  /** @param {string} rest What the parser has not had of the line. */
  give(rest) {
    if (!this.isBlank) this.items.push(this.parseLine(rest));
    this.parser = undefined;
    this.isBlank = true;
  }

  /** @param {string} rest */
  parseLine(rest) {
    try {
      if (!this.parser) return JSON.parse(rest);
    } catch {
      // The parser words the error.
    }
    return this.feed(rest).end();
  }
}
