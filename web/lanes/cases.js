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
  { name: 'Heading', parent: 'Results' },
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
const onList = { node: 'List', inTransition: true };

/** @type {Handler} */
const click = { name: 'Click', subject: 'A click handler', type: 'click', updates: [onInput] };
/** @type {Handler} */
const transition = { name: 'Transition', subject: 'A timer', updates: [onList] };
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
  { name: 'Timer', subject: 'A timer', updates: [{ node: 'Status' }] },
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
    setUp: 'The same handler in the other order: the transition, and then the urgent update.',
    script: [{ at: 0, handler: { ...scroll, updates: [onList, onInput] } }],
  },
  {
    name: 'A click interrupts',
    setUp: 'A transition is about to start on List. A click will come during its first slice.',
    script: [
      { at: 0, handler: transition },
      { at: 4, handler: click },
    ],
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
