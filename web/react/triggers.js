import { startTransition } from 'react';
import {
  unstable_NormalPriority,
  unstable_scheduleCallback,
  unstable_UserBlockingPriority,
} from 'slicewise';

/**
 * @typedef {object} Trigger
 * @property {string} name
 * @property {string} label Of its button.
 * @property {'click' | 'pointermove'} [inEvent] The reader's event, if the update must be made in it.
 * @property {(update: () => void) => void} fire
 */

/** @type {Trigger[]} */
export const EVENT_TRIGGERS = [
  { name: 'Click', label: 'Click', inEvent: 'click', fire: (update) => update() },
  { name: 'Timer', label: 'Set a timer', fire: (update) => setTimeout(update) },
  { name: 'Transition', label: 'Start a transition', fire: startTransition },
  {
    name: 'Pointer move',
    label: 'Press, then move',
    inEvent: 'pointermove',
    fire: (update) => update(),
  },
];

/** @type {Trigger[]} */
export const TASK_TRIGGERS = [
  {
    name: 'From a UserBlocking task',
    label: 'In a UserBlocking task',
    fire: (update) => unstable_scheduleCallback(unstable_UserBlockingPriority, update),
  },
  {
    name: 'From a Normal task',
    label: 'In a Normal task',
    fire: (update) => unstable_scheduleCallback(unstable_NormalPriority, update),
  },
];
