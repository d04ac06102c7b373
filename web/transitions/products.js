import { spin } from '../shared/spin.js';
import { noteMatching } from './meter.js';

const COLOURS =
  'amber black blue brown copper cream gold green grey olive pink red silver teal white'.split(' ');
const THINGS = 'bowl chair clock kettle ladder lamp mirror rug table vase'.split(' ');
const MATCH_MS = 1;

export const PRODUCTS = THINGS.flatMap((thing) =>
  COLOURS.map((colour) => `${colour} ${thing}`),
).sort();

/** Slow on purpose. An empty box costs nothing. @param {string} product @param {string} query */
export function matches(product, query) {
  noteMatching(query, () => query && spin(MATCH_MS));
  return product.includes(query.trim().toLowerCase());
}
