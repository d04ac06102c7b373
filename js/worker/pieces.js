// A value crosses as pieces: flat lists from which the other side builds the value again. Cloning
// parts of the value itself would copy an object once for each part that refers to it.
//
// Both sides number the objects in the order in which they appear. Object 0 is the list of the
// values that cross, and the transferred objects come next.

/**
 * @typedef {object} Piece
 * @property {ArrayLike<number>} codes Marks, each followed by the numbers that its comment names.
 * @property {any[]} clones Primitives other than numbers, and parts of buffers, in their order.
 * @property {unknown[]} [natives] The objects that only the platform can clone, such as dates.
 * @property {string[][]} shapes Lists of keys.
 */

// Marks that stand for a value.
export const CLONE = 0; // takes a primitive from `clones`
export const NUMBER = 1; // the number
export const KNOWN = 2; // the object's number
export const NATIVE = 3; // takes an object from `natives`
export const OBJECT = 4;
export const ARRAY = 5;
export const MAP = 6;
export const SET = 7;
export const BUFFER = 8; // its length in bytes
export const VIEW = 9; // its class, offset, length and buffer, as values
export const ERROR = 10; // its name, message and stack, as values
export const HOLES = 11; // how many; only among ITEMS

// Marks that begin a run of members, which lasts until the next run. Their object's number follows.
export const ITEMS = 12; // values
export const PROPERTIES = 13; // the index of a shape, and the values of its first keys
export const ENTRIES = 14; // pairs of values
export const ELEMENTS = 15; // values
export const BYTES = 16; // an offset; takes a buffer from `clones`
export const CAUSE = 17; // a value
