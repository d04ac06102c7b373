import * as C from '#constants';

/**
 * @typedef {object} Plan
 * @property {string} name
 * @property {number} priority
 * @property {number} cost In milliseconds.
 * @property {number} [delay]
 * @property {'yields' | 'paints' | 'throws' | 'is cancelled'} [twist]
 */

/** @typedef {{ name: string, setUp: string, plans: Plan[] }} Scenario */

const IMMEDIATE = C.SW_PRIORITY_IMMEDIATE;
const USER_BLOCKING = C.SW_PRIORITY_USER_BLOCKING;
const NORMAL = C.SW_PRIORITY_NORMAL;

/** @type {Scenario[]} */
export const SCENARIOS = [
  {
    name: 'Three tasks',
    setUp: 'Three tasks of 3 ms each are scheduled.',
    plans: [
      { name: 'hover', priority: USER_BLOCKING, cost: 3 },
      { name: 'list', priority: NORMAL, cost: 3 },
      { name: 'tidy', priority: C.SW_PRIORITY_IDLE, cost: 3 },
    ],
  },
  {
    name: 'Continuation',
    setUp: 'The report needs 12 ms, and asks shouldYield as it goes. Can the chart slip in?',
    plans: [
      { name: 'report', priority: NORMAL, cost: 12, twist: 'yields' },
      { name: 'chart', priority: NORMAL, cost: 2 },
    ],
  },
  {
    name: 'Delay',
    setUp: 'The tooltip is delayed by 2 ms and the save by 12. Both wait in the timer queue.',
    plans: [
      { name: 'list', priority: NORMAL, cost: 3 },
      { name: 'tooltip', priority: USER_BLOCKING, cost: 2, delay: 2 },
      { name: 'save', priority: C.SW_PRIORITY_LOW, cost: 2, delay: 12 },
    ],
  },
  {
    name: 'Cancelled',
    setUp:
      'Three tasks are scheduled, and the search is cancelled. Its task is still in the queue.',
    plans: [
      { name: 'hover', priority: USER_BLOCKING, cost: 2 },
      { name: 'search', priority: NORMAL, cost: 2, twist: 'is cancelled' },
      { name: 'list', priority: NORMAL, cost: 2 },
    ],
  },
  {
    name: 'Overdue',
    setUp: 'Three Immediate tasks of 4 ms are overdue from the start. How long is the slice?',
    plans: [
      { name: 'flush', priority: IMMEDIATE, cost: 4 },
      { name: 'focus', priority: IMMEDIATE, cost: 4 },
      { name: 'measure', priority: IMMEDIATE, cost: 4 },
      { name: 'list', priority: NORMAL, cost: 2 },
    ],
  },
  {
    name: 'Paint',
    setUp:
      'Both tasks would fit in one slice, but the commit calls requestPaint, as React’s commits do.',
    plans: [
      { name: 'commit', priority: NORMAL, cost: 2, twist: 'paints' },
      { name: 'effects', priority: NORMAL, cost: 2 },
    ],
  },
  {
    name: 'Error',
    setUp: 'The first of two tasks will throw. Is the second task lost?',
    plans: [
      { name: 'broken', priority: NORMAL, cost: 2, twist: 'throws' },
      { name: 'list', priority: NORMAL, cost: 2 },
    ],
  },
];
