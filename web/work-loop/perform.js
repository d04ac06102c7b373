// Plays a scenario on the core, as its host and its tasks, and notes every step.
import * as C from '#constants';
import { Machine } from '../inspect/machine.js';
import { named } from '../shared/named.js';

/** @import { Cell } from '../inspect/heaps.js' */
/** @import { Task } from '../inspect/machine.js' */
/** @import { Plan, Scenario } from './scenarios.js' */

/**
 * @typedef {'scheduled' | 'slice' | 'became ready' | 'dropped' | 'run' | 'run overdue' | 'continuation'
 *   | 'none ready' | 'time up' | 'paint' | 'threw' | 'timer set' | 'timer fired' | 'rest'} Event
 */

/**
 * An event, and how things stand after it.
 * @typedef {object} Step
 * @property {Event} event
 * @property {Plan | undefined} plan The one that the event is about.
 * @property {number} time
 * @property {number | null} sliceStart
 * @property {Cell[]} ready
 * @property {Cell[]} timers
 * @property {import('slicewise/trace').Recording} recording
 */

/** @type {Record<number, Event>} */
const EVENTS = {
  [C.SW_STEP_NONE_READY]: 'none ready',
  [C.SW_STEP_TIME_UP]: 'time up',
  [C.SW_STEP_PAINT]: 'paint',
  [C.SW_STEP_CONTINUATION]: 'continuation',
  [C.SW_STEP_BECAME_READY]: 'became ready',
  [C.SW_STEP_RUN]: 'run',
  [C.SW_STEP_RUN_OVERDUE]: 'run overdue',
};

/** How long the browser keeps the thread between two slices. */
const BROWSER_TURN_MS = 1;

/** @param {Plan} plan @param {Machine} machine */
function callbackFor({ name, cost, twist }, machine) {
  let done = 0;
  /** @type {import('slicewise').FrameCallbackType} */
  const work = named(name, () => {
    for (; done < cost; done++) {
      if (twist === 'yields' && machine.core.shouldYield(machine.time)) return work;
      machine.time++;
    }
    if (twist === 'paints') machine.core.requestPaint();
    if (twist === 'throws') throw new Error(`${name} failed`);
  });
  return work;
}

class Performance {
  machine = new Machine();
  /** @type {Step[]} */
  steps = [];
  /** @type {number | null} */
  sliceStart = null;

  /** @param {Plan[]} plans */
  constructor(plans) {
    this.plans = plans;
    for (const plan of plans) {
      const task = this.machine.schedule(
        plan.priority,
        callbackFor(plan, this.machine),
        plan.delay,
      );
      if (plan.twist === 'is cancelled') this.machine.cancel(task);
    }
    this.note('scheduled');
  }

  /** @param {Event} event @param {Task} [task] */
  note(event, task) {
    const { time, ready, timers, recorder } = this.machine;
    const plan = task && this.plans[task.id - 1];
    const state = { time, sliceStart: this.sliceStart, ready, timers, recording: recorder.read() };
    this.steps.push({ event, plan, ...state });
  }

  /** Asks the core for its next step, and notes the cancelled tasks that it threw away first. */
  next() {
    const step = this.machine.next();
    const left = new Set(this.machine.ready.map(({ id }) => id));
    const before = this.steps[this.steps.length - 1];
    let { ready } = before;
    for (const cell of before.ready.filter(({ id, cancelled }) => cancelled && !left.has(id))) {
      ready = ready.filter((other) => other !== cell);
      this.steps.push({ ...before, event: 'dropped', plan: this.plans[cell.id - 1], ready });
    }
    return step;
  }

  /** @param {Task} task @param {number} kind @returns {boolean} False if it threw. */
  runTask(task, kind) {
    const { machine } = this;
    const start = machine.time;
    const overdue = kind === C.SW_STEP_RUN_OVERDUE;
    machine.recorder.observer.taskStarted(task, start, overdue);
    try {
      task.callback = task.callback?.(overdue) ?? null;
      if (task.callback) machine.core.continues();
      machine.recorder.observer.taskEnded(task, machine.time);
      return true;
    } catch {
      return false;
    } finally {
      this.note(EVENTS[kind], task);
    }
  }

  runSlice() {
    const { machine } = this;
    machine.core.beginSlice(machine.time);
    machine.recorder.observer.sliceStarted(machine.time, 0);
    this.sliceStart = machine.time;
    this.note('slice');

    let step = this.next();
    for (; step.task; step = this.next()) {
      if (step.kind === C.SW_STEP_BECAME_READY) this.note('became ready', step.task);
      else if (!this.runTask(step.task, step.kind)) break;
    }
    machine.core.endSlice();
    machine.recorder.observer.sliceEnded(step.kind);
    this.note(step.task ? 'threw' : EVENTS[step.kind], step.task);
    this.sliceStart = null;
  }

  waitForTimer() {
    const { machine } = this;
    this.note('timer set');
    machine.time += machine.core.timerDelay(machine.time);
    machine.core.timerFired();
    const promote = () => machine.taskIn(machine.core.promote(machine.time));
    for (let task = promote(); task; task = promote()) this.note('timer fired', task);
  }
}

/** @param {Scenario} scenario @returns {Step[]} */
export function perform({ plans }) {
  const play = new Performance(plans);
  const { machine } = play;
  for (let { request } = machine; ; request = machine.core.request()) {
    if (request === C.SW_REQUEST_SET_TIMER) {
      play.waitForTimer();
    } else if (request === C.SW_REQUEST_SLICE) {
      if (machine.time > 0) machine.time += BROWSER_TURN_MS;
      play.runSlice();
    } else {
      play.note('rest');
      return play.steps;
    }
  }
}
