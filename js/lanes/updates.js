// A node's updates apply in the order they were made, whatever order their lanes commit in. So an
// urgent update that overtakes a transition stays queued, and is applied again on top of it.

/** @import { NodeRecord } from './records.js' */

/**
 * The updates that one render applies.
 * @typedef {object} Batch
 * @property {number} lanes
 * @property {number} lastSerial
 */

/**
 * @typedef {object} Folded
 * @property {unknown} state
 * @property {unknown} base The state before the first update that was left out.
 * @property {number} spent How many updates came before that one.
 */

/** @param {unknown} state */
const unchanged = (state) => state;

/**
 * The state that a batch gives a node. An update that throws is reported, and counts for nothing.
 * @param {NodeRecord} node
 * @param {Batch} batch
 * @param {(error: unknown) => void} report
 * @returns {Folded}
 */
export function foldUpdates(node, batch, report) {
  const folded = { state: node.base, base: node.base, spent: 0 };
  let leftOut = false;
  for (const update of node.updates ?? []) {
    if (update.serial > batch.lastSerial) break;
    if (update.lane !== 0 && (update.lane & batch.lanes) === 0) {
      leftOut = true;
      continue;
    }
    try {
      const { next } = update;
      folded.state = typeof next === 'function' ? next(folded.state) : next;
    } catch (error) {
      update.next = unchanged;
      report(error);
    }
    if (!leftOut) {
      folded.base = folded.state;
      folded.spent++;
    }
  }
  return folded;
}

/**
 * Makes a folded state the node's own.
 * @param {NodeRecord} node
 * @param {Batch} batch
 * @param {Folded} folded
 */
export function commitUpdates(node, batch, { state, base, spent }) {
  node.state = state;
  node.base = base;
  node.updates = node.updates && node.updates.length > spent ? node.updates.slice(spent) : null;
  for (const update of node.updates ?? []) {
    if (update.serial <= batch.lastSerial) update.lane &= ~batch.lanes;
  }
}
