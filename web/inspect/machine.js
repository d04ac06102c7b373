// The inspection build on a clock that the page sets. A figure calls the core one step at a time,
// where the glue would run a whole slice.
import * as C from '#constants';
import { instantiate } from '#inspect-engine';
import { steppedCore } from '../../js/queue/inspection.js';
import { createRecorder } from '../../js/trace/recorder.js';
import { READY_HEAP, readHeap, TIMER_HEAP } from './heaps.js';

/** @typedef {import('slicewise').CallbackNode & { slot: number }} Task */

const TRACE_CAPACITY = 200;

export class Machine {
  time = 0;
  core = steppedCore(instantiate());
  recorder = createRecorder(() => this.time, TRACE_CAPACITY);
  /** What the host was last asked to do. @type {number} */
  request = C.SW_REQUEST_NOTHING;
  /** Every task so far, in the order of their ids. @type {Task[]} */
  tasks = [];

  get ready() {
    return readHeap(this.core, READY_HEAP);
  }

  get timers() {
    return readHeap(this.core, TIMER_HEAP);
  }

  /** Slots are used again, so the latest task to have one holds it. @param {number} slot */
  taskIn(slot) {
    return this.tasks.findLast((task) => task.slot === slot);
  }

  /**
   * @param {number} priority
   * @param {import('slicewise').FrameCallbackType} callback
   * @param {number} [delay]
   */
  schedule(priority, callback, delay = 0) {
    const { slot, request } = this.core.schedule(priority, this.time, delay);
    this.request = request || this.request;
    const startTime = this.time + delay;
    const expirationTime = startTime + this.core.timeout(priority);
    /** @type {Task} */
    const task = {
      slot,
      id: this.tasks.length + 1,
      callback,
      priorityLevel: priority,
      startTime,
      expirationTime,
      sortIndex: delay > 0 ? startTime : expirationTime,
    };
    this.tasks.push(task);
    return task;
  }

  /** @param {Task} task One that is waiting. */
  cancel(task) {
    task.callback = null;
    this.request = this.core.cancel(task.slot) || this.request;
  }

  /** The core's next step: its kind, and the task that it names, if any. */
  next() {
    const { kind, slot } = this.core.next(this.time);
    return { kind, task: this.taskIn(slot) };
  }
}
