// The reader's own scheduler. Each action returns the frames of what the core did.
import * as C from '#constants';
import { READY_HEAP, TIMER_HEAP, watchHeap } from '../inspect/heaps.js';
import { Machine } from '../inspect/machine.js';
import { formatNumber, plural } from '../shared/format.js';
import { named } from '../shared/named.js';
import { priorityName } from '../shared/Priority.jsx';
import { describe, movingIds } from './frames.js';

/** @import { Frame, Outcome } from './frames.js' */

/** Four rows of the tree, and two of the timer queue's. */
export const MAX_ENTRIES = 15;
export const MAX_TIMERS = 3;
export const WAIT_MS = 1000;
export const DELAY_MS = 1500;

export class Sandbox {
  machine = new Machine();
  /** @type {Frame[]} */
  #frames = [];

  constructor() {
    // Between slices the core tidies up at every call. Inside one, the heaps move only when asked.
    this.machine.core.beginSlice(0);
    for (const priority of [C.SW_PRIORITY_NORMAL, C.SW_PRIORITY_LOW, C.SW_PRIORITY_IDLE]) {
      this.schedule(priority, 0);
    }
  }

  /**
   * Makes one call of the core, and keeps a frame for each of its moves.
   * @template Answer
   * @param {() => Answer} call
   */
  #watch(call) {
    const { core, ready } = this.machine;
    const timerMoves = watchHeap(core, TIMER_HEAP);
    const readyMoves = watchHeap(core, READY_HEAP);
    const answer = call();
    for (const move of timerMoves()) {
      const caption = describe(move, 'the timer queue');
      this.#frames.push({ ready, timers: move.cells, moving: movingIds(move), caption });
    }
    const { timers } = this.machine;
    for (const move of readyMoves()) {
      const caption = describe(move, 'the task queue');
      this.#frames.push({ ready: move.cells, timers, moving: movingIds(move), caption });
    }
    return answer;
  }

  /** @param {string} result @returns {Outcome} */
  outcome(result) {
    const { ready, timers } = this.machine;
    const [top] = ready;
    const caption = top ? `Task ${top.id} is at the top.` : 'The task queue is empty.';
    return { frames: [...this.#frames.splice(0), { ready, timers, moving: [], caption }], result };
  }

  /** @param {number} priority @param {number} delay */
  schedule(priority, delay) {
    const { ready, timers, tasks } = this.machine;
    if (ready.length + timers.length >= MAX_ENTRIES) {
      return this.outcome(`The picture holds ${MAX_ENTRIES} entries. Run some first.`);
    }
    if (delay > 0 && timers.length >= MAX_TIMERS) {
      return this.outcome(`The picture holds ${MAX_TIMERS} delayed tasks. Wait for them first.`);
    }
    const callback = named(`task ${tasks.length + 1}`, () => {});
    const task = this.#watch(() => this.machine.schedule(priority, callback, delay));
    const time = delay > 0 ? 'starts' : 'is due';
    return this.outcome(
      `Task ${task.id}, ${priorityName(priority)}, ${time} at ${task.sortIndex}.`,
    );
  }

  /** @param {number} id */
  cancel(id) {
    const task = this.machine.tasks[id - 1];
    if (task.callback === null) return this.outcome(`Task ${id} has no callback left to clear.`);
    this.machine.cancel(task);
    return this.outcome(`Task ${id} is cancelled, and stays where it is.`);
  }

  runNext() {
    const { core, recorder, time } = this.machine;
    core.endSlice();
    core.beginSlice(time);
    const { kind, task } = this.#watch(() => this.machine.next());
    if (!task) return this.outcome('No task is ready to run.');

    const overdue = kind === C.SW_STEP_RUN_OVERDUE;
    recorder.observer.taskStarted(task, time, overdue);
    task.callback = null;
    recorder.observer.taskEnded(task, time);
    recorder.observer.sliceEnded(C.SW_STEP_NONE_READY);
    return this.outcome(`Task ${task.id} ran${overdue ? ', overdue' : ''}.`);
  }

  wait() {
    const { machine } = this;
    machine.time += WAIT_MS;
    let started = 0;
    while (this.#watch(() => machine.core.promote(machine.time))) started++;
    const news = started > 0 ? ` ${plural(started, 'delayed task')} started.` : '';
    return this.outcome(`The clock reads ${formatNumber(machine.time)} ms.${news}`);
  }
}
