// Reads the heaps of the inspection build.

/** @import { Inspect } from '#inspect-engine' */

/** As in src/wasm/inspect_exports.c. */
export const READY_HEAP = 0;
export const TIMER_HEAP = 1;
export const BARE_HEAP = 2;

/**
 * An entry of a heap. The bare heap's have the priority 0.
 * @typedef {{ id: number, sortIndex: number, priority: number, cancelled: boolean }} Cell
 */

/**
 * One move inside a heap, and the array after it. `cell` is the entry that moved.
 * @typedef {object} Move
 * @property {'append' | 'rise' | 'remove' | 'fill' | 'sink'} kind
 * @property {Cell} cell
 * @property {Cell} [other] The entry that it changed places with.
 * @property {(Cell | null)[]} cells Null is the hole that a removal leaves at the top.
 */

/** @param {Inspect} core @param {number} heap @returns {Cell[]} */
export function readHeap(core, heap) {
  return Array.from({ length: core.cellCount(heap) }, (_, position) => ({
    id: core.cellId(heap, position),
    sortIndex: core.cellSortIndex(heap, position),
    priority: core.cellPriority(heap, position),
    cancelled: core.cellCancelled(heap, position) !== 0,
  }));
}

/** @param {Inspect} core @param {number} heap */
function readSwaps(core, heap) {
  return [...Array(core.swapCount()).keys()]
    .filter((index) => core.swapHeap(index) === heap)
    .map((index) => ({
      size: core.swapCells(index),
      from: core.swapFrom(index),
      to: core.swapTo(index),
    }));
}

/**
 * Starts to watch a heap, for one call of the core that pushes to it once or pops from it.
 * @param {Inspect} core
 * @param {number} heap
 * @returns {() => Move[]} After that call, replays the swaps that the C code logged.
 */
export function watchHeap(core, heap) {
  const cells = readHeap(core, heap);
  core.clearSwaps();

  return () => {
    const after = readHeap(core, heap);
    const swaps = readSwaps(core, heap);
    /** @type {Move[]} */
    const moves = [];

    /** @param {'rise' | 'sink'} kind */
    function replaySwaps(kind) {
      for (const { from, to } of swaps.filter(({ size }) => size === cells.length)) {
        [cells[from], cells[to]] = [cells[to], cells[from]];
        moves.push({ kind, cell: cells[to], other: cells[from], cells: [...cells] });
      }
    }

    const added = after.find(({ id }) => !cells.some((cell) => cell.id === id));
    if (added) {
      cells.push(added);
      moves.push({ kind: 'append', cell: added, cells: [...cells] });
      replaySwaps('rise');
    }
    while (cells.length > after.length) {
      const [first, ...rest] = cells;
      moves.push({ kind: 'remove', cell: first, cells: rest.length > 0 ? [null, ...rest] : [] });
      const last = /** @type {Cell} */ (cells.pop());
      if (rest.length === 0) break;
      cells[0] = last;
      moves.push({ kind: 'fill', cell: last, cells: [...cells] });
      replaySwaps('sink');
    }
    return moves;
  };
}
