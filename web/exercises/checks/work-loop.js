// The same tasks run under the reader's loop and under the C core's.

import * as scheduler from 'slicewise';
import * as C from '#constants';
import { defineGlobals, host } from '../../sandbox/worker/host.js';
import { allLists, someLists } from './lists.js';

/** @import { CallbackNode, FrameCallbackType } from 'slicewise' */

/**
 * @typedef {object} Plan
 * @property {number} priority
 * @property {number} cost
 * @property {keyof typeof KINDS} kind
 */

/**
 * What a set of plans needs from either loop.
 * @typedef {object} World
 * @property {(priority: number, callback: FrameCallbackType) => CallbackNode} schedule
 * @property {(task: CallbackNode) => void} cancel
 * @property {() => boolean} runSlice Says whether another is wanted.
 */

/** @typedef {{ name: string, overdue: boolean, slice: number }} Run */

/** @type {Record<number, string>} */
const PRIORITY_NAMES = {
  [C.SW_PRIORITY_NORMAL]: 'Normal',
  [C.SW_PRIORITY_USER_BLOCKING]: 'UserBlocking',
  [C.SW_PRIORITY_IMMEDIATE]: 'Immediate',
};
const KINDS = {
  plain: '',
  cancelled: ', cancelled before it runs',
  continues: ', then returns a continuation of 1 ms',
  schedules: ', and schedules an Immediate task of 1 ms',
  both: ', schedules an Immediate task of 1 ms, and returns a continuation of 1 ms',
  returns: ', then returns 42',
  cancels: ', and cancels the task that was scheduled after it',
};

/** The simplest come first. 250 ms lands exactly on a UserBlocking task's deadline. @type {Plan[]} */
const PLANS = /** @type {Plan['kind'][]} */ (Object.keys(KINDS)).flatMap((kind) =>
  [C.SW_PRIORITY_NORMAL, C.SW_PRIORITY_USER_BLOCKING, C.SW_PRIORITY_IMMEDIATE].flatMap((priority) =>
    [3, 5, 250].map((cost) => ({ priority, cost, kind })),
  ),
);

/** @param {number} index */
const letter = (index) => String.fromCharCode(65 + index);

/** @type {World} */
const CORE = {
  schedule: scheduler.unstable_scheduleCallback,
  cancel: scheduler.unstable_cancelCallback,
  runSlice() {
    host.step();
    return host.timers.size > 0;
  },
};

/**
 * The core gives each task its id and deadline, and the reader's loop does the rest.
 * @param {Function} workLoop
 * @returns {World}
 */
function readersWorld(workLoop) {
  /** @type {CallbackNode[]} */
  const queue = [];

  /** @param {CallbackNode[]} tasks @param {CallbackNode} task */
  function push(tasks, task) {
    tasks.push(task);
    tasks.sort((a, b) => a.sortIndex - b.sortIndex || a.id - b.id);
  }
  defineGlobals({
    push,
    peek: (/** @type {CallbackNode[]} */ tasks) => tasks[0] ?? null,
    pop: (/** @type {CallbackNode[]} */ tasks) => tasks.shift() ?? null,
  });

  return {
    schedule(priority, callback) {
      const original = CORE.schedule(priority, callback);
      const task = { ...original };
      CORE.cancel(original);
      push(queue, task);
      return task;
    },
    cancel(task) {
      task.callback = null;
    },
    // In a real slice, so that `shouldYield` and `now` are the package's, however they are reached.
    runSlice() {
      let more = false;
      CORE.schedule(C.SW_PRIORITY_NORMAL, () => {
        more = Boolean(workLoop(queue));
      });
      while (CORE.runSlice());
      return more;
    },
  };
}

/** @param {Plan[]} plans @param {World} world @returns {Run[]} Slices that ran nothing do not count. */
function perform(plans, world) {
  /** @type {Run[]} */
  const runs = [];
  let slice = 0;

  /** @type {(name: string, cost: number, then?: () => any) => FrameCallbackType} */
  const callback = (name, cost, then) => (overdue) => {
    runs.push({ name, overdue: Boolean(overdue), slice });
    host.spend(cost);
    return then?.();
  };

  /** @type {CallbackNode[]} */
  const tasks = plans.map(({ priority, cost, kind }, index) => {
    const name = letter(index);
    function then() {
      if (kind === 'cancels' && tasks[index + 1]) world.cancel(tasks[index + 1]);
      if (kind === 'schedules' || kind === 'both') {
        world.schedule(C.SW_PRIORITY_IMMEDIATE, callback(`${name}’s new task`, 1));
      }
      if (kind === 'continues' || kind === 'both') return callback(`rest of ${name}`, 1);
      if (kind === 'returns') return 42;
    }
    const task = world.schedule(priority, callback(name, cost, then));
    if (kind === 'cancelled') world.cancel(task);
    return task;
  });
  while (world.runSlice()) slice = (runs.at(-1)?.slice ?? -1) + 1;
  return runs;
}

/** "[A, B (overdue)] [C]" @param {Run[]} runs */
function bySlice(runs) {
  const slices = [...new Set(runs.map(({ slice }) => slice))].map((slice) =>
    runs
      .filter((run) => run.slice === slice)
      .map(({ name, overdue }) => (overdue ? `${name} (overdue)` : name)),
  );
  return slices.map((names) => `[${names.join(', ')}]`).join(' ') || 'nothing';
}

/** @param {Run[]} yours @param {Run[]} expected */
function mistakeIn(yours, expected) {
  for (const [index, { name, slice, overdue }] of expected.entries()) {
    const run = yours[index];
    if (!run) return `Your loop never runs “${name}”.`;
    if (run.name !== name) return `Your loop runs “${run.name}” where Slicewise runs “${name}”.`;
    if (run.slice < slice) return `Your loop runs “${name}” in a slice that should have ended.`;
    if (run.slice > slice) return `Your loop ends the slice before “${name}”, and should go on.`;
    if (run.overdue !== overdue) {
      return `The callback of “${name}” should be told that it is ${overdue ? '' : 'not '}overdue.`;
    }
  }
  const extra = yours[expected.length];
  return extra && `Your loop runs “${extra.name}” once too often.`;
}

/** @type {import('./index.js').Check<Plan>} */
export const workLoop = {
  *inputs() {
    yield* allLists(PLANS, 2);
    yield* someLists(PLANS, { shortest: 3, longest: 8, each: 50 });
  },

  describe(plans) {
    if (plans.length === 0) return [{ label: 'The queue', text: 'empty' }];
    return plans.map(({ priority, cost, kind }, index) => ({
      label: `Task ${letter(index)}`,
      text: `${PRIORITY_NAMES[priority]}, works for ${cost} ms${KINDS[kind]}`,
    }));
  },

  compare(theirs, plans) {
    const expected = perform(plans, CORE);
    const yours = perform(plans, readersWorld(theirs));
    const text = mistakeIn(yours, expected);
    if (!text) return undefined;
    const rows = [
      { label: 'Your slices', text: bySlice(yours) },
      { label: 'Slicewise’s slices', text: bySlice(expected) },
    ];
    return { text, rows };
  },

  praise: () => ({ text: 'Your loop keeps all four rules.', rows: [] }),
};
