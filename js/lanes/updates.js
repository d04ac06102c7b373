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
 * @property {number} settled How many updates came before that one, and so are never applied again.
 * @property {number} start The index of the first update that was looked at.
 * @property {number} end The index after the last.
 * @property {number} leftOut The lanes of all that were left out before `end`.
 */

/** @param {unknown} state */
const unchanged = (state) => state;

/**
 * The state that a batch gives a node. An update that throws is reported, and changes nothing.
 * @param {NodeRecord} node
 * @param {Batch} batch
 * @param {(error: unknown) => void} report
 * @returns {Folded}
 */
export function foldUpdates(node, batch, report) {
  const { state, base, seen, leftOut } = node;
  const updates = node.updates ?? [];
  // While the overtaken updates stay out, those after them need not be applied again.
  const folded =
    leftOut & batch.lanes
      ? { state: base, base, settled: 0, start: 0, end: 0, leftOut: 0 }
      : { state, base, settled: 0, start: seen, end: seen, leftOut };
  for (; folded.end < updates.length; folded.end++) {
    const update = updates[folded.end];
    if (update.serial > batch.lastSerial) break;
    if (update.lane !== 0 && (update.lane & batch.lanes) === 0) {
      folded.leftOut |= update.lane;
      continue;
    }
    try {
      const { next } = update;
      folded.state = typeof next === 'function' ? next(folded.state) : next;
    } catch (error) {
      update.next = unchanged;
      report(error);
    }
    if (!folded.leftOut) {
      folded.base = folded.state;
      folded.settled++;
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
export function commitUpdates(node, batch, { state, base, settled, start, end, leftOut }) {
  const updates = node.updates ?? [];
  for (let index = start; index < end; index++) updates[index].lane &= ~batch.lanes;
  if (settled > 0) node.updates = settled < updates.length ? updates.slice(settled) : null;
  node.state = state;
  node.base = base;
  node.seen = end - settled;
  node.leftOut = leftOut;
}
