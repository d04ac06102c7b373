// The updates that the reader sorts. The answers come from making each one on the C lanes module.
import { startTrace } from 'slicewise/trace';
import * as C from '#constants';
import { inspectLanes } from '../../js/lanes/inspect.js';
import { onVirtualClock } from '../shared/virtual-clock.js';

export const PLACES = [
  'A microtask',
  'A UserBlocking task',
  'A Normal task, unsliced',
  'A Normal task, sliced',
];

/**
 * @typedef {object} Update
 * @property {string} where Ends the sentence "State is set …".
 * @property {string} why
 * @property {string} [event] The type of the event that is being handled.
 * @property {boolean} [inTransition]
 * @property {number} [taskPriority] Of the scheduler task that makes the update.
 */

/** @type {Update[]} */
export const UPDATES = [
  {
    where: 'when a fetch has finished',
    why: 'No event is being handled, so the update gets the Default lane.',
  },
  {
    where: 'in a keydown handler',
    event: 'keydown',
    why: 'A key press is a discrete event, like a click, so the update gets the Sync lane.',
  },
  {
    where: 'inside startTransition, in a click handler',
    event: 'click',
    inTransition: true,
    why: 'startTransition counts for more than the event, and only a transition lane is sliced here.',
  },
  {
    where: 'in a wheel handler',
    event: 'wheel',
    why: 'A wheel sends a stream of events, so the update gets the InputContinuous lane.',
  },
  {
    where: 'in a click handler',
    event: 'click',
    why: 'A click gets the Sync lane, which is rendered before the browser paints.',
  },
  {
    where: 'in a setTimeout callback that a click handler set',
    why: 'The click is over when the timer fires, so the update gets the Default lane.',
  },
  {
    where: 'in a Low task of the scheduler',
    event: 'message',
    taskPriority: C.SW_PRIORITY_LOW,
    why: 'React has no lane for Low, and treats it like Normal: the update gets the Default lane.',
  },
];

/** @param {Update} update @returns {string} The one of `PLACES` that renders it. */
export function placeOf({ event, inTransition, taskPriority = C.SW_PRIORITY_NORMAL }) {
  const { scheduler, drain } = onVirtualClock();
  /** @type {(() => void)[]} */
  const microtasks = [];
  /** @type {{ type: string } | undefined} */
  let current;
  let sliced = false;
  const lanes = inspectLanes(
    { scheduler, queueMicrotask: (run) => microtasks.push(run), currentEvent: () => current },
    (step) => {
      if (step.type === 'render') sliced = step.sliced;
    },
  );
  function finish() {
    while (microtasks.length > 0) microtasks.shift()?.();
    drain();
  }

  const root = lanes.createRoot();
  const node = lanes.flushSync(() => root.add({ state: false }));
  finish();

  const trace = startTrace({ scheduler });
  const setState = () => node.update(true);
  current = event ? { type: event } : undefined;
  scheduler.unstable_runWithPriority(taskPriority, () =>
    inTransition ? lanes.startTransition(setState) : setState(),
  );
  current = undefined;
  finish();

  const [task] = trace.stop().runs;
  const [microtask, userBlocking, normalUnsliced, normalSliced] = PLACES;
  if (!task) return microtask;
  if (task.priority === C.SW_PRIORITY_USER_BLOCKING) return userBlocking;
  return sliced ? normalSliced : normalUnsliced;
}
