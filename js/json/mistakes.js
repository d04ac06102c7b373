// Finds where a text stops being JSON. The engines' own errors often do not say.

const BLANK = /[ \t\n\r]*/y;
/** As much of a string as is right, up to its closing quote. The group is half an escape. */
const STRING = /"(?:[ !#-[\]-\uffff]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*(\\(?:u[\da-fA-F]*)?)?/y;
/** As much of a number as is right. A whole number ends in a digit. */
const NUMBER = /-?(?:(?:0|[1-9]\d*)(?:\.(?!\d)|(?:\.\d+)?(?:[eE][+-]?\d*)?))?/y;
const WORDS = ['true', 'false', 'null'];

/**
 * @param {string} text
 * @returns {number} The index of the first character that cannot be there, or else the length.
 */
export function findMistake(text) {
  let index = 0;

  /** @param {RegExp} pattern One that matches here. */
  function skip(pattern) {
    pattern.lastIndex = index;
    const match = /** @type {RegExpExecArray} */ (pattern.exec(text));
    index = pattern.lastIndex;
    return match;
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
    skip(BLANK);
    return text[index] === '"' && !skip(STRING)[1] && take('"');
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
    return word ? word.split('').every(take) : /\d$/.test(skip(NUMBER)[0]);
  }

  if (value()) skip(BLANK);
  return index;
}
