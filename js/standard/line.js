// Keeps tasks in the strict order that the standard asks for, which the core's deadlines do not give.
// Only the first task of a line is on the page's queue, as a job.
import { SW_ENDING_DONE, SW_ENDING_WAIT, SW_FRESH_JOB } from '#constants';
import { queue } from '../queue/page.js';
import { Place } from '../tasks/place.js';
import { mayResume, traceResumed } from '../tasks/resuming.js';
import { atCheckpoints } from './checkpoints.js';
import { Heap } from './heap.js';

const { kindToQueue, now } = queue;

/**
 * @typedef {object} Task
 * @property {import('../tasks/place.js').Identity} identity
 * @property {import('../tasks/priorities.js').Urgency} urgency Of its job.
 * @property {number} rank A lower one goes first. The line sets the next two.
 * @property {number} order
 * @property {number} index
 * @property {number} [start] The earliest time at which it may run.
 * @property {boolean} [onlyWakes] Whether its work is async code, which runs after its turn.
 * @property {() => void} run
 * @property {(error: unknown) => void} fail Called in place of `run` if the queue is full.
 */

export class Line {
  constructor() {
    /** @type {Heap<Task>} */
    this.heap = new Heap();
    this.added = 0;
    /** The task that is on the queue. @type {Task | undefined} */
    this.first = undefined;
    /** @type {Place | undefined} */
    this.place = undefined;
  }

  /** @param {Task} task */
  add(task) {
    task.order = ++this.added;
    this.heap.add(task);
    this.queueFirst();
  }

  /** @param {Task} task In the line or not. */
  remove(task) {
    this.heap.remove(task);
    this.queueFirst();
  }

  /** Call it when a task's rank and urgency have changed. @param {Task} task In the line or not. */
  move(task) {
    if (this.heap.has(task)) this.heap.settle(task);
    this.queueFirst();
  }

  queueFirst() {
    const first = this.heap.items[0];
    if (first === this.first && first?.urgency === this.place?.identity.urgency) return;
    this.place?.leave();
    this.first = first;
    this.place = undefined;
    if (!first) return;
    const { identity, urgency, onlyWakes, start } = first;
    const place = new Place({ ...identity, urgency }, this);
    identity.id = place.identity.id;
    Object.assign(place.record, { onlyWakes, hasOneTurn: !onlyWakes });
    this.place = place;
    const kind = onlyWakes ? kindToQueue(now()) : SW_FRESH_JOB;
    place.enqueue(kind, start ? Math.max(0, start - now()) : 0);
  }

  /** A wait ends the slice, so that every microtask runs before the next task does. */
  takeTurn() {
    const task = /** @type {Task} */ (this.first);
    this.remove(task);
    task.run();
    atCheckpoints(() => this.runInRestOfSlice());
    return SW_ENDING_WAIT;
  }

  /** Runs the first task without a turn, if the core lets async code go on. Tells whether it did. */
  runInRestOfSlice() {
    const { first: task, place } = this;
    const time = now();
    if (!task || !place || (task.start ?? 0) > time) return false;
    if (!mayResume(place.identity, time)) return false;
    this.remove(task);
    const endTrace = task.onlyWakes ? undefined : traceResumed(place.identity);
    task.run();
    endTrace?.(SW_ENDING_DONE);
    return true;
  }

  /** @param {unknown} error */
  refused(error) {
    for (const task of this.heap.items.splice(0)) task.fail(error);
  }
}
