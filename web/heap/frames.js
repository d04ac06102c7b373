// A figure's frames: one for each move that the C code made in a heap.

/** @import { Cell, Move } from '../inspect/heaps.js' */

/**
 * @typedef {object} Frame
 * @property {(Cell | null)[]} ready
 * @property {(Cell | null)[]} timers
 * @property {number[]} moving The ids to point out.
 * @property {string} caption
 */

/**
 * What the reader gets for one press.
 * @typedef {{ frames: Frame[], result: string }} Outcome
 */

/** @param {Cell} first @param {Cell} second */
function because(first, second) {
  return first.sortIndex === second.sortIndex
    ? `both are ${first.sortIndex}, and id ${first.id} is smaller than ${second.id}`
    : `${first.sortIndex} is less than ${second.sortIndex}`;
}

/** @param {Move} move @param {string} heap What to call it. */
export function describe({ kind, cell, other = cell }, heap) {
  switch (kind) {
    case 'append':
      return `Task ${cell.id} goes in at the end of ${heap}.`;
    case 'rise':
      return `Task ${cell.id} rises past its parent: ${because(cell, other)}.`;
    case 'remove':
      return cell.cancelled
        ? `Task ${cell.id} is first but has no callback, so it is thrown away.`
        : `Task ${cell.id} leaves the top of ${heap}.`;
    case 'fill':
      return `The last entry, task ${cell.id}, fills the hole.`;
    case 'sink':
      return `Task ${cell.id} sinks below its earlier child: ${because(other, cell)}.`;
  }
}

/** @param {Move} move */
export const movingIds = ({ cell, other }) => (other ? [cell.id, other.id] : [cell.id]);
