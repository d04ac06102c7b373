// An input is a list of tasks. The C heap is filled with them, and the reader's function
// repeats one move of that heap on a copy of its array.

import { instantiate } from '#inspect-engine';
import { BARE_HEAP, steppedCore } from '../../../js/queue/inspection.js';
import { defineGlobals } from '../../sandbox/worker/host.js';
import { allLists, someLists } from './lists.js';

/** @typedef {{ id: number, sortIndex: number }} Task */

/** @param {number} count */
const sortIndexes = (count) => Array.from({ length: count }, (_, index) => 10 * (index + 1));

/** Every order of up to five tasks, with every kind of tie, and then larger heaps. */
function inputs() {
  /** @param {number[]} list */
  const ties = (list) => list.length - new Set(list).size;
  const small = [...allLists(sortIndexes(5), 5)]
    // Only the order matters, so a list that skips a value would repeat another.
    .filter((list) => new Set(list).size === Math.max(0, ...list) / 10)
    .sort((a, b) => a.length - b.length || ties(a) - ties(b));
  const lists = [...small, ...someLists(sortIndexes(20), { shortest: 6, longest: 32, each: 15 })];
  // A task that was delayed enters the heap after tasks with greater ids, so the ids go both ways.
  return [
    ...lists.map((list) => list.map((sortIndex, at) => ({ id: at + 1, sortIndex }))),
    ...lists.map((list) => list.map((sortIndex, at) => ({ id: list.length - at, sortIndex }))),
  ];
}

/** @type {import('../../../js/queue/inspection.js').SteppedCore | undefined} */
let core;

/**
 * The array of the C heap after these pushes. That heap numbers its entries as they come, so a
 * task's own id goes into the last digits of the key.
 * @param {Task[]} list
 * @param {{ thenPop?: boolean }} [options]
 * @returns {Task[]}
 */
function heapOf(list, { thenPop = false } = {}) {
  core ??= steppedCore(instantiate());
  core.bareClear();
  for (const { id, sortIndex } of list) core.barePush(sortIndex * 100 + id);
  if (thenPop) core.barePop();
  return core.cells(BARE_HEAP).map(({ id }) => ({ ...list[id - 1] }));
}

/** @param {Task} a @param {Task} b */
const comesBefore = (a, b) => (a.sortIndex - b.sortIndex || a.id - b.id) < 0;

/** @param {any} task @returns {task is Task} */
const isTask = (task) => typeof task?.id === 'number' && typeof task.sortIndex === 'number';

/** "20#3" is the task with the sort index 20 and the id 3. @param {unknown} task */
const showTask = (task) => (isTask(task) ? `${task.sortIndex}#${task.id}` : String(task));

/** @param {unknown[]} tasks */
const showHeap = (tasks) => `[${Array.from(tasks, showTask).join(', ')}]`;

/** @param {Task[]} yours @param {Task[]} expected */
function mistakeIn(yours, expected) {
  if (showHeap(yours) === showHeap(expected)) return undefined;
  /** @param {Task[]} tasks */
  const contents = (tasks) => Array.from(tasks, showTask).sort().join();
  if (contents(yours) !== contents(expected)) return 'Your array does not hold the right tasks.';
  for (let at = 1; at < yours.length; at++) {
    const [child, parent] = [yours[at], yours[(at - 1) >> 1]];
    if (!comesBefore(child, parent)) continue;
    const tie = child.sortIndex === parent.sortIndex ? ' In a tie, the smaller id is first.' : '';
    return `${showTask(child)} comes before its parent, ${showTask(parent)}.${tie}`;
  }
  return 'Your array is a heap, but other tasks have moved than in Slicewise’s heap. Only the tasks on one path between the top and the bottom need to move.';
}

/** @param {Task[]} yours @param {Task[]} expected */
const heapRows = (yours, expected) => [
  { label: 'Your heap', text: showHeap(yours) },
  { label: 'Slicewise’s heap', text: showHeap(expected) },
];

/** @param {Task[]} list */
const lastOf = (list) => ({ ...list[list.length - 1] });

/** @type {import('./index.js').Check<Task>} */
export const push = {
  inputs: () => inputs().filter((list) => list.length > 0),

  describe: (list) => [
    { label: 'The heap before', text: showHeap(heapOf(list.slice(0, -1))) },
    { label: 'The new task', text: showTask(lastOf(list)) },
  ],

  compare(theirs, list) {
    if (list.length === 0) return undefined;
    const yours = heapOf(list.slice(0, -1));
    theirs(yours, lastOf(list));
    const expected = heapOf(list);
    const text = mistakeIn(yours, expected);
    return text ? { text, rows: heapRows(yours, expected) } : undefined;
  },

  praise: () => ({ text: 'Ties were among them, which the new task both won and lost.', rows: [] }),
};

/** @type {import('./index.js').Check<Task>} */
export const pop = {
  inputs,

  describe: (list) => [{ label: 'The heap before', text: showHeap(heapOf(list)) }],

  compare(theirs, list) {
    const yours = heapOf(list);
    const first = showTask(yours[0] ?? null);
    defineGlobals({ comesBefore });
    const returned = showTask(theirs(yours) ?? null);
    const expected = heapOf(list, { thenPop: true });
    const text =
      returned === first
        ? mistakeIn(yours, expected)
        : `Your pop returns ${returned}, and should return ${first}.`;
    return text ? { text, rows: heapRows(yours, expected) } : undefined;
  },

  praise: () => ({ text: 'With your push, that is a whole priority queue.', rows: [] }),
};
