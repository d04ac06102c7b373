// The reader's own scheduler. Each action returns the frames of what the core did.
import cancelSource from 'c:sw_queues_cancel@= SW_TASK_CANCELLED';
import * as C from '#constants';
import { READY_HEAP, TIMER_HEAP, watchHeap } from '../inspect/heaps.js';
import { Machine } from '../inspect/machine.js';
import { formatNumber, plural } from '../shared/format.js';
import { named } from '../shared/named.js';
import { priorityName } from '../shared/Priority.jsx';
import { scenesOf, still } from './frames.js';

/** @import { Cell } from '../inspect/heaps.js' */
/** @import { Scene } from './frames.js' */

/**
 * A scene whose `cells` are the task queue's, and all else that the figure shows with it.
 * @typedef {Scene & {
 *   timers: (Cell | null)[],
 *   headline: string,
 *   time: number,
 *   recording: import('slicewise/trace').Recording,
 * }} Frame
 */

/** Four rows of the tree, and two of the timer queue's. */
export const MAX_ENTRIES = 15;
const MAX_TIMERS = 3;
export const WAIT_MS = 1000;
export const DELAY_MS = 1500;

class Sandbox {
  #machine = new Machine();
  /** The moves of the action under way. @type {Frame[]} */
  #moves = [];
  /** The ids of the tasks that have run. @type {Set<number>} */
  #ran = new Set();

  constructor() {
    // Between slices the core tidies up at every call. Inside one, the heaps move only when asked.
    this.#machine.core.beginSlice(0);
    for (const priority of [C.SW_PRIORITY_NORMAL, C.SW_PRIORITY_LOW, C.SW_PRIORITY_IDLE]) {
      this.schedule(priority, 0);
    }
    this.opening = this.#finish('Three tasks are waiting.');
  }

  /** @param {Scene} scene @param {string} headline @returns {Frame} */
  #frame(scene, headline) {
    const { timers, time, recorder } = this.#machine;
    // A press runs one task, which is no slice of the real loop.
    return { ...scene, timers, headline, time, recording: { ...recorder.read(), slices: [] } };
  }

  /**
   * Makes one call of the core, and keeps a frame for each of its moves.
   * @template Answer
   * @param {string} headline What is going on. It must not tell how that ends.
   * @param {() => Answer} call
   */
  #watch(headline, call) {
    const { core, ready } = this.#machine;
    const timerMoves = watchHeap(core, TIMER_HEAP);
    const readyMoves = watchHeap(core, READY_HEAP);
    const answer = call();
    for (const scene of scenesOf(timerMoves(), 'the timer queue')) {
      this.#moves.push({ ...this.#frame(scene, headline), cells: ready, timers: scene.cells });
    }
    for (const scene of scenesOf(readyMoves(), 'the task queue')) {
      this.#moves.push(this.#frame(scene, headline));
    }
    return answer;
  }

  /** @param {string} result @param {Partial<Scene>} [changes] @returns {Frame[]} */
  #finish(result, changes) {
    const { ready } = this.#machine;
    const caption = ready[0] ? `Task ${ready[0].id} is at the top.` : 'The task queue is empty.';
    return [
      ...this.#moves.splice(0),
      this.#frame({ ...still(ready, caption), ...changes }, result),
    ];
  }

  /** @param {number} priority @param {number} delay */
  schedule(priority, delay) {
    const { ready, timers, tasks } = this.#machine;
    if (ready.length + timers.length >= MAX_ENTRIES) {
      const caption = `The picture holds ${MAX_ENTRIES} tasks. Run some first.`;
      return this.#finish('There is no room.', { caption });
    }
    if (delay > 0 && timers.length >= MAX_TIMERS) {
      const caption = `The picture holds ${MAX_TIMERS} delayed tasks. Wait for them first.`;
      return this.#finish('There is no room.', { caption });
    }
    const name = `task ${tasks.length + 1}`;
    const callback = named(name, () => {});
    const task = this.#watch(`Pushing ${name}, ${priorityName(priority)}…`, () =>
      this.#machine.schedule(priority, callback, delay),
    );
    return this.#finish(`Task ${task.id} ${delay > 0 ? 'starts' : 'is due'} at ${task.sortIndex}.`);
  }

  /** @param {number} id */
  cancel(id) {
    const task = this.#machine.tasks[id - 1];
    // The picture of a pop still shows the task, but a press counts only after that pop.
    if (this.#ran.has(id)) return this.#finish(`Too late: task ${id} has already run.`);
    if (task.callback === null) return this.#finish(`Task ${id} is already cancelled.`);
    this.#machine.cancel(task);
    return this.#finish(`Task ${id} is cancelled.`, {
      caption: `Task ${id} has lost its callback, but stays where it is.`,
      moving: [id],
      source: [cancelSource],
    });
  }

  runNext() {
    const { core, recorder, time } = this.#machine;
    core.endSlice();
    core.beginSlice(time);
    const { kind, task } = this.#watch('Popping the next task…', () => this.#machine.next());
    if (!task) return this.#finish('No task is ready to run.');

    const overdue = kind === C.SW_STEP_RUN_OVERDUE;
    recorder.observer.taskStarted(task, time, overdue);
    this.#ran.add(task.id);
    recorder.observer.taskEnded(task, time);
    return this.#finish(`Task ${task.id} ran${overdue ? ', overdue' : ''}.`);
  }

  wait() {
    const machine = this.#machine;
    machine.time += WAIT_MS;
    const news = `The clock reads ${formatNumber(machine.time)} ms.`;
    let started = 0;
    while (this.#watch(news, () => machine.core.promote(machine.time))) started++;
    return this.#finish(started > 0 ? `${plural(started, 'delayed task')} started.` : news);
  }
}

/** @typedef {(sandbox: Sandbox) => Frame[]} Action */

/**
 * Carries out the actions on a new scheduler. Each frame says how many of them have `begun`.
 * @param {Action[]} actions
 */
export function framesOf(actions) {
  const sandbox = new Sandbox();
  return [sandbox.opening, ...actions.map((action) => action(sandbox))].flatMap((frames, begun) =>
    frames.map((frame) => ({ ...frame, begun })),
  );
}
