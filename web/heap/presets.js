// Three small cases, on the heap module alone: no scheduler, and any sort index.
import { instantiate } from '#inspect-engine';
import { BARE_HEAP, readHeap, watchHeap } from '../inspect/heaps.js';
import { describe, movingIds } from './frames.js';

/** @import { Frame, Outcome } from './frames.js' */

function bareHeap() {
  const core = instantiate().exports;
  const cells = () => readHeap(core, BARE_HEAP);

  /** @param {() => void} change @returns {Frame[]} */
  function framesOf(change) {
    const moves = watchHeap(core, BARE_HEAP);
    change();
    return moves().map((move) => ({
      ready: move.cells,
      timers: [],
      moving: movingIds(move),
      caption: describe(move, 'the heap'),
    }));
  }

  return {
    cells,
    /** @param {string} caption @returns {Frame} */
    still: (caption) => ({ ready: cells(), timers: [], moving: [], caption }),
    /** @param {number[]} sortIndexes */
    push: (sortIndexes) => sortIndexes.flatMap((index) => framesOf(() => core.barePush(index))),
    empty() {
      const frames = [];
      const popped = [];
      while (cells().length > 0) {
        popped.push(cells()[0]);
        frames.push(...framesOf(core.barePop));
      }
      return { frames, popped };
    },
  };
}

/** @returns {Outcome} */
function push() {
  const heap = bareHeap();
  const frames = [heap.still('An empty heap.'), ...heap.push([30, 20, 10])];
  const array = heap.cells().map((cell) => cell.sortIndex);
  frames.push(heap.still('The parent is before both children. They need no order between them.'));
  return { frames, result: `The array is ${array.join(' ')}` };
}

/** @returns {Outcome} */
function pop() {
  const heap = bareHeap();
  heap.push([10, 30, 20, 40, 50]);
  const start = heap.still('A heap of five.');
  const { frames, popped } = heap.empty();
  return {
    frames: [start, ...frames, heap.still('The array was never sorted, but the pops are.')],
    result: `They leave as ${popped.map((cell) => cell.sortIndex).join(' ')}`,
  };
}

/** @returns {Outcome} */
function ties() {
  const heap = bareHeap();
  heap.push([5100, 350, 350]);
  const start = heap.still('Tasks 2 and 3 have the same sort index.');
  const { frames, popped } = heap.empty();
  return {
    frames: [start, ...frames, heap.still('Between equals, the task scheduled first goes first.')],
    result: `The ids leave as ${popped.map((cell) => cell.id).join(', ')}`,
  };
}

export const PRESETS = [
  { name: 'Push', action: 'Push 30, 20, 10', question: 'What will the array be?', play: push },
  { name: 'Pop', action: 'Empty the heap', question: 'In what order will they leave?', play: pop },
  { name: 'Ties', action: 'Empty the heap', question: 'Which id will leave first?', play: ties },
];
