// A module's bytes as ASCII text, which survives any charset and an inline script.
//
// A byte below 86 is one character. A larger byte has a `!` in front for each further 86. Base64
// would hide the repeats in the bytes from gzip.

const FIRST_CHARACTER = 40;
const CHARACTERS = 86;

/** @param {Uint8Array} bytes */
export function textOf(bytes) {
  /** @param {number} byte */
  const spell = (byte) =>
    '!'.repeat(byte / CHARACTERS) + String.fromCharCode(FIRST_CHARACTER + (byte % CHARACTERS));
  return Array.from(bytes, spell).join('');
}

/** @param {string} text */
export function bytesOf(text) {
  const spellings = /** @type {string[]} */ (text.match(/!*./g));
  return Uint8Array.from(spellings, (spelling) => {
    const marks = spelling.length - 1;
    return marks * CHARACTERS + spelling.charCodeAt(marks) - FIRST_CHARACTER;
  });
}
