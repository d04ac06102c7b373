// The inspection build of the core, one step at a time, for the page's figures. The package does not
// ship this. Each function is the one of the same name in src/scheduler/core.h.
import * as C from '#constants';

/** As in src/wasm/inspect_exports.c. */
export const READY_HEAP = 0;
export const TIMER_HEAP = 1;
export const BARE_HEAP = 2;

/**
 * An entry of a heap. The bare heap's have the priority 0.
 * @typedef {{ id: number, sortIndex: number, priority: number, cancelled: boolean }} Cell
 */

/** @typedef {ReturnType<typeof steppedCore>} SteppedCore */

/** @param {ReturnType<typeof import('./inspect-engine.js').instantiate>} engine */
export function steppedCore({ exports: core }) {
  core.init();
  return {
    timeout: core.timeout,
    /** @type {(priority: number, now: number, delay: number) => { slot: number, request: number }} */
    schedule(priority, now, delay) {
      const answer = core.schedule(C.SW_PLAIN_TASK, priority, now, delay);
      return { slot: answer >> C.SW_TAG_BITS, request: answer & C.SW_TAG_MASK };
    },
    cancel: core.cancel,
    pending: core.pending,
    beginSlice: core.openSlice,
    /** @param {number} now */
    next(now) {
      const step = core.step(now);
      return { slot: step >> C.SW_TAG_BITS, kind: step & C.SW_TAG_MASK };
    },
    continues: core.continues,
    endSlice: core.closeSlice,
    shouldYield: core.shouldYield,
    requestPaint: core.requestPaint,
    promote: core.promote,
    request: core.request,
    timerDelay: core.timerDelay,
    timerFired: core.forgetTimer,

    /** The array of one of the three heaps. @param {number} heap @returns {Cell[]} */
    cells: (heap) =>
      Array.from({ length: core.cellCount(heap) }, (_, position) => ({
        id: core.cellId(heap, position),
        sortIndex: core.cellSortIndex(heap, position),
        priority: core.cellPriority(heap, position),
        cancelled: core.cellCancelled(heap, position) !== 0,
      })),

    /** A heap's swaps since `clearSwaps`, each with the heap's size at the time. @param {number} heap */
    swaps: (heap) =>
      Array.from({ length: core.swapCount() }, (_, index) => index)
        .filter((index) => core.swapHeap(index) === heap)
        .map((index) => ({
          size: core.swapCells(index),
          from: core.swapFrom(index),
          to: core.swapTo(index),
        })),
    clearSwaps: core.clearSwaps,

    /** Pushes a sort index to the heap that belongs to no scheduler. Returns the new entry's id. */
    barePush: core.barePush,
    /** Pops that heap, and returns the id that was first, or 0. */
    barePop: core.barePop,
    bareClear: core.bareClear,
  };
}
