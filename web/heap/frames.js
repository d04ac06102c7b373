// A figure's frames: one for each move that the C code made in a heap, with the lines that made it.
import sinkStopsSource from 'c:sw_heap_pop@&tasks[last]';
import removeSource from 'c:sw_heap_pop@--heap->count';
import sinkSource from 'c:sw_heap_pop@cells[at] = cells[child]@at = child';
import fillSource from 'c:sw_heap_pop@last = cells[count]@at = 0';
import riseSource from 'c:sw_heap_push@cells[at] = cells[parent]@at = parent';
import appendSource from 'c:sw_heap_push@heap->count++';
import riseStopsSource from 'c:sw_heap_push@sw_task_precedes@break';
import orderSource from 'c:sw_task_precedes';

/** @import { Cell, Move } from '../inspect/heaps.js' */
/** @import { Excerpt } from '../shared/CSource.jsx' */

/**
 * One heap at one moment.
 * @typedef {object} Scene
 * @property {(Cell | null)[]} cells
 * @property {number[]} moving The ids to point out.
 * @property {string} caption
 * @property {Excerpt[]} source
 */

const SOURCES = {
  append: [appendSource],
  rise: [riseSource],
  remove: [removeSource],
  fill: [fillSource],
  sink: [sinkSource],
};

/** A heap in which nothing moves. @param {Cell[]} cells @param {string} caption @returns {Scene} */
export const still = (cells, caption) => ({ cells, moving: [], caption, source: [orderSource] });

/** @param {Cell} first @param {Cell} second */
function because(first, second) {
  return first.sortIndex === second.sortIndex
    ? `both are ${first.sortIndex}, and id ${first.id} is smaller than ${second.id}`
    : `${first.sortIndex} is less than ${second.sortIndex}`;
}

/** @param {Move} move @param {string} heap What to call it. */
function describe({ kind, cell, other = cell, cells }, heap) {
  const index = cells.indexOf(cell);
  switch (kind) {
    case 'append':
      return `Task ${cell.id} goes in at the end of ${heap}, at index ${index}.`;
    case 'rise':
      return `Task ${cell.id} rises past its parent, to index ${index}, because ${because(cell, other)}.`;
    case 'remove':
      return cell.cancelled
        ? `Task ${cell.id} is at the top but has no callback, so it is thrown away.`
        : `Task ${cell.id} leaves the top of ${heap}.`;
    case 'fill':
      return `The last entry, task ${cell.id}, fills the hole at the top.`;
    case 'sink':
      return `Task ${cell.id} sinks below its earlier child, to index ${index}, because ${because(other, cell)}.`;
  }
}

/**
 * The comparison that kept an entry from going further. At either end of the heap there is none.
 * @param {Move} move The last one of a push or a pop.
 * @returns {Scene[]}
 */
function comesToRest({ kind, cell, cells }) {
  const index = cells.indexOf(cell);
  const parent = cells[(index - 1) >> 1];
  if ((kind === 'append' || kind === 'rise') && parent) {
    const caption = `Task ${cell.id} stays below its parent, task ${parent.id}, because ${because(parent, cell)}.`;
    return [{ cells, moving: [cell.id, parent.id], caption, source: [riseStopsSource] }];
  }
  if ((kind === 'fill' || kind === 'sink') && cells[2 * index + 1]) {
    const caption = `Task ${cell.id} stays at index ${index}, since no child comes before it.`;
    return [{ cells, moving: [cell.id], caption, source: [sinkStopsSource] }];
  }
  return [];
}

/** @param {Move[]} moves @param {string} heap What to call it. @returns {Scene[]} */
export function scenesOf(moves, heap) {
  return moves.flatMap((move, index) => {
    const { kind, cell, other, cells } = move;
    const moving = other ? [cell.id, other.id] : [cell.id];
    const scene = { cells, moving, caption: describe(move, heap), source: SOURCES[kind] };
    const goesOn = ['rise', 'sink'].includes(moves[index + 1]?.kind);
    return goesOn ? [scene] : [scene, ...comesToRest(move)];
  });
}
