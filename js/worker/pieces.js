// A value crosses as pieces: flat lists from which the other side builds the value again. Cloning
// parts of the value itself would copy an object once for each part that refers to it.
//
// A primitive stands for itself in the list, and `undefined` says that a mark follows. Both sides
// number the objects in the order in which they appear. Object 0 is the list of the values that
// cross, and the transferred objects come next.

/**
 * @typedef {object} Piece
 * @property {any[]} tokens
 * @property {string[]} keys The property names, which `tokens` gives by index.
 * @property {unknown[]} natives What the platform clones, such as dates and blobs, in their order.
 */

/** Marks that stand for a value. The comments list the tokens that follow. */
export const UNDEFINED = 0;
export const KNOWN = 1; // the object's number
export const NATIVE = 2;
export const OBJECT = 3;
export const ARRAY = 4;
export const MAP = 5;
export const SET = 6;
export const BUFFER = 7; // its length in bytes
export const VIEW = 8; // its class, offset and length, and its buffer as a value
export const ERROR = 9; // its name, message and stack

/** Marks that begin a run of members. The number of their object follows, and then for each: */
export const ITEMS = 10; // a value
export const HOLES = 11; // how many
export const PROPERTIES = 12; // a key's index and a value
export const ENTRIES = 13; // two values
export const ELEMENTS = 14; // a value
export const BYTES = 15; // an offset and a buffer
export const CAUSE = 16; // a value
