// Finds where a text stops being JSON, and words the error. The engines' own often do not say.

const BLANK = /[ \t\n\r]*/y;
/** Some of the inside of a string. Without the bound, millions of escapes overflow the stack. */
const CHARACTERS = /(?:[ !#-[\]-\uffff]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4}){0,1000}/y;
const HALF_AN_ESCAPE = /(?:\\(?:u[\da-fA-F]*)?)?/y;
/** As much of a number as is right. A whole number ends in a digit. */
const NUMBER = /-?(?:(?:0|[1-9]\d*)(?:\.(?!\d)|(?:\.\d+)?(?:[eE][+-]?\d*)?))?/y;
const WORDS = ['true', 'false', 'null'];
/** From the character before it. Without a blank, a digit or a word is rather part of a slip. */
const START_OF_VALUE = /^(?:.[[{"]|\s(?:-?\d|true|false|null))/s;

/** How many characters an error quotes on each side of the mistake. */
const QUOTED = 20;

/**
 * @typedef {object} Mistake
 * @property {number} index Of the first character that cannot be there, or else the text's length.
 * @property {boolean} isSecondValue Whether a value starts there, after a whole document.
 */

/** @param {string} text @returns {Mistake} */
export function findMistake(text) {
  let index = 0;

  /** @param {RegExp} pattern One that matches here. */
  function skip(pattern) {
    pattern.lastIndex = index;
    const match = /** @type {RegExpExecArray} */ (pattern.exec(text));
    index = pattern.lastIndex;
    return match[0];
  }

  // Each of these moves past as much as is right, and tells whether that was the whole thing.

  /** @param {string} character */
  function take(character) {
    if (text[index] !== character) return false;
    index++;
    return true;
  }

  /** @param {string} character */
  function punctuation(character) {
    skip(BLANK);
    return take(character);
  }

  function string() {
    if (!punctuation('"')) return false;
    while (skip(CHARACTERS));
    return !skip(HALF_AN_ESCAPE) && take('"');
  }

  /** @param {() => boolean} member @param {string} closer */
  function members(member, closer) {
    if (punctuation(closer)) return true;
    do {
      if (!member()) return false;
    } while (punctuation(','));
    return take(closer);
  }

  /** @returns {boolean} */
  function value() {
    if (punctuation('[')) return members(value, ']');
    if (take('{')) return members(() => string() && punctuation(':') && value(), '}');
    if (text[index] === '"') return string();
    const word = WORDS.find((each) => each[0] === text[index]);
    return word ? word.split('').every(take) : /\d$/.test(skip(NUMBER));
  }

  if (!value()) return { index, isSecondValue: false };
  skip(BLANK);
  return { index, isSecondValue: START_OF_VALUE.test(text.slice(index - 1)) };
}

/** @param {string} caller @param {string} problem @param {number} position */
export const syntaxError = (caller, problem, position) =>
  Object.assign(new SyntaxError(`${caller}: ${problem}`), { position });

/**
 * @param {string} caller
 * @param {Mistake} mistake
 * @param {string} text The part of the document in which the mistake's index counts.
 * @param {number} start The position of that part.
 */
export function errorFor(caller, { index, isSecondValue }, text, start) {
  const position = start + index;
  const [character] = text.slice(index);
  const found = character ? JSON.stringify(character) : 'end';
  const problem = isSecondValue
    ? 'a second value follows the first, as in JSON Lines,'
    : `unexpected ${found} in JSON`;
  const around = text.slice(Math.max(0, index - QUOTED), index + QUOTED);
  const quote = around && `, near ${JSON.stringify(around)}`;
  return syntaxError(caller, `${problem} at position ${position}${quote}`, position);
}
