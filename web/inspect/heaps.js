// Reads the heaps of the inspection build.

export { BARE_HEAP, READY_HEAP, TIMER_HEAP } from '../../js/queue/inspection.js';

/** @typedef {import('../../js/queue/inspection.js').Cell} Cell */
/** @import { SteppedCore } from '../../js/queue/inspection.js' */

/**
 * One move inside a heap, and the array after it. `cell` is the entry that moved.
 * @typedef {object} Move
 * @property {'append' | 'rise' | 'remove' | 'fill' | 'sink'} kind
 * @property {Cell} cell
 * @property {Cell} [other] The entry that it changed places with.
 * @property {(Cell | null)[]} cells Null is the hole that a removal leaves at the top.
 */

/** @param {SteppedCore} core @param {number} heap */
export const readHeap = (core, heap) => core.cells(heap);

/**
 * Starts to watch a heap, for one call of the core that pushes to it once or pops from it.
 * @param {SteppedCore} core
 * @param {number} heap
 * @returns {() => Move[]} After that call, replays the swaps that the C code logged.
 */
export function watchHeap(core, heap) {
  const cells = readHeap(core, heap);
  core.clearSwaps();

  return () => {
    const after = readHeap(core, heap);
    const swaps = core.swaps(heap);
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
