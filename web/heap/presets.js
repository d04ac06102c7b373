// Three small cases, on the heap module alone: no scheduler, and any sort index.
import { instantiate } from '#inspect-engine';
import { steppedCore } from '../../js/queue/inspection.js';
import { BARE_HEAP, readHeap, watchHeap } from '../inspect/heaps.js';
import { scenesOf, still } from './frames.js';

/** @typedef {{ scenes: import('./frames.js').Scene[], result: string }} Outcome */

function bareHeap() {
  const core = steppedCore(instantiate());
  const cells = () => readHeap(core, BARE_HEAP);

  /** @param {() => void} change */
  function watch(change) {
    const moves = watchHeap(core, BARE_HEAP);
    change();
    return scenesOf(moves(), 'the heap');
  }

  return {
    cells,
    /** @param {string} caption */
    still: (caption) => still(cells(), caption),
    /** @param {number[]} sortIndexes */
    push: (sortIndexes) => sortIndexes.flatMap((index) => watch(() => core.barePush(index))),
    empty() {
      const scenes = [];
      const popped = [];
      while (cells().length > 0) {
        popped.push(cells()[0]);
        scenes.push(...watch(core.barePop));
      }
      return { scenes, popped };
    },
  };
}

/** @returns {Outcome} */
function push() {
  const heap = bareHeap();
  const scenes = [
    heap.still('The sort indexes 30, 20 and 10 will be pushed, in that order.'),
    ...heap.push([30, 20, 10]),
  ];
  const array = heap.cells().map((cell) => cell.sortIndex);
  scenes.push(heap.still('The parent is before both children. They need no order between them.'));
  return { scenes, result: `The array is ${array.join(' ')}` };
}

/** @returns {Outcome} */
function pop() {
  const heap = bareHeap();
  heap.push([10, 30, 20, 40, 50]);
  const start = heap.still('The heap holds five tasks, and will be popped until it is empty.');
  const { scenes, popped } = heap.empty();
  return {
    scenes: [start, ...scenes, heap.still('The array was never sorted, but the pops are.')],
    result: `They leave as ${popped.map((cell) => cell.sortIndex).join(' ')}`,
  };
}

/** @returns {Outcome} */
function ties() {
  const heap = bareHeap();
  heap.push([5100, 350, 350]);
  const start = heap.still('Tasks 2 and 3 have the same sort index.');
  const { scenes, popped } = heap.empty();
  return {
    scenes: [start, ...scenes, heap.still('Between equals, the task scheduled first goes first.')],
    result: `The ids leave as ${popped.map((cell) => cell.id).join(', ')}`,
  };
}

/** The question stands until the last frame answers it. @param {string} question @param {Outcome} outcome */
function framesOf(question, { scenes, result }) {
  return scenes.map((scene) => ({
    ...scene,
    headline: scene === scenes.at(-1) ? result : question,
  }));
}

export const PRESETS = [
  { name: 'Push', play: () => framesOf('What do 30, 20, 10 become?', push()) },
  { name: 'Pop', play: () => framesOf('In what order will they leave?', pop()) },
  { name: 'Ties', play: () => framesOf('Which id will leave first?', ties()) },
];
