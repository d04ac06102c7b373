// The small app of the figure, and what can happen to it.

/**
 * Parents come before their children. A cost is the time of one render, in milliseconds.
 * @type {{ name: string, parent?: string, cost?: number }[]}
 */
export const TREE = [
  { name: 'Root' },
  { name: 'Search', parent: 'Root' },
  { name: 'Input', parent: 'Search', cost: 2 },
  { name: 'Results', parent: 'Root' },
  { name: 'Heading', parent: 'Results', cost: 1 },
  { name: 'List', parent: 'Results', cost: 12 },
  { name: 'Footer', parent: 'Root' },
  { name: 'Status', parent: 'Footer', cost: 2 },
];

/**
 * @typedef {object} Handler
 * @property {string} name
 * @property {string} subject How a sentence refers to it.
 * @property {string} [type] Of its event, if it has one.
 * @property {{ node: string, inTransition?: boolean }[]} updates
 */

const onInput = { node: 'Input' };
const onStatus = { node: 'Status' };
const onList = { node: 'List', inTransition: true };

/** @type {Handler} */
const click = { name: 'Click', subject: 'A click handler', type: 'click', updates: [onInput] };
/** @type {Handler} */
const transition = { name: 'Transition', subject: 'A timer', updates: [onList] };
/** @type {Handler} */
const timer = { name: 'Timer', subject: 'A timer', updates: [onStatus] };
/** @type {Handler} */
const key = { name: 'Key', subject: 'A key handler', type: 'keydown', updates: [onInput, onList] };
/** @type {Handler} */
const scroll = {
  name: 'Scroll',
  subject: 'The scroll handler',
  type: 'scroll',
  updates: [onInput, onList],
};

/** The ones that the reader can add. @type {Handler[]} */
export const HANDLERS = [
  click,
  {
    name: 'Pointer move',
    subject: 'A pointermove handler',
    type: 'pointermove',
    updates: [onInput],
  },
  timer,
  transition,
];

/** @typedef {{ at: number, handler: Handler }} Happening */
/** @typedef {{ name: string, setUp: string, script: Happening[] }} Case */

/** @type {Case[]} */
export const CASES = [
  {
    name: 'The scroll case',
    setUp: 'A scroll handler is about to update Input, and then to start a transition on List.',
    script: [{ at: 0, handler: scroll }],
  },
  {
    name: 'Transition first',
    setUp:
      'The scroll handler is about to start its transition on List, and only then to update Input.',
    script: [{ at: 0, handler: { ...scroll, updates: [onList, onInput] } }],
  },
  {
    name: 'A click interrupts',
    setUp:
      'A transition is about to start on List. A click will come at 4 ms, in the middle of a slice.',
    script: [
      { at: 0, handler: transition },
      { at: 4, handler: click },
    ],
  },
  {
    name: 'A timer waits',
    setUp:
      'A transition is about to start on List. A timer that updates Status will be due at 4 ms, in the middle of a slice.',
    script: [
      { at: 0, handler: transition },
      { at: 4, handler: timer },
    ],
  },
  {
    name: 'Three updates',
    setUp: 'One timer is about to update Input, Heading and Status. How many tasks will that take?',
    script: [{ at: 0, handler: { ...timer, updates: [onInput, { node: 'Heading' }, onStatus] } }],
  },
  {
    name: 'Fast typing',
    setUp:
      'Three keys are about to come. Each updates Input and starts a transition on List. How often will List be committed?',
    script: [0, 1, 3].map((at) => ({ at, handler: key })),
  },
  {
    name: 'Your own',
    setUp: 'Nothing is pending. Add an event to give the root some work.',
    script: [],
  },
];

/** @type {{ name: string, timing: 'react-19' | 'react-18' }[]} */
export const TIMINGS = [
  { name: 'React 19', timing: 'react-19' },
  { name: 'React 18', timing: 'react-18' },
];
