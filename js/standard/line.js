// Keeps tasks in the strict order that the standard asks for, which the core's deadlines do not give.
// There is a list for each rank, and only the first task of all is on the page's queue.
import { inMicrotask } from '../shared/microtask.js';

/** Each of the three priorities has two ranks, continuations first. Idle callbacks come last. */
export const IDLE_RANK = 6;

/**
 * @typedef {object} Task
 * @property {() => number} rank A lower one goes first.
 * @property {() => () => void} enqueue Asks the queue for a turn, and returns how to take that back.
 * @property {(error: unknown) => void} fail Removes the task, which cannot be queued.
 */

/** A list is a ring of links, one of which has no task and stands for the list. */
class Link {
  /** @param {Task} [task] */
  constructor(task) {
    this.task = task;
    /** @type {Link} */
    this.previous = this;
    /** @type {Link} */
    this.next = this;
  }

  unlink() {
    this.previous.next = this.next;
    this.next.previous = this.previous;
  }

  /** @param {Link} list */
  moveToEndOf(list) {
    this.unlink();
    this.previous = list.previous;
    this.next = list;
    list.previous = this.previous.next = this;
  }
}

const lists = Array.from({ length: IDLE_RANK + 1 }, () => new Link());
/** In the order in which the tasks were added. @type {Map<Task, Link>} */
const links = new Map();
/** @type {Task | undefined} */
let queued;
/** @type {(() => void) | undefined} */
let dequeue;
let ranksHaveChanged = false;

function queueFirst() {
  const first = lists.find((list) => list.next.task)?.next.task;
  if (first === queued) return;
  dequeue?.();
  queued = first;
  try {
    dequeue = first?.enqueue();
  } catch (error) {
    failAll(error);
  }
}

/** @param {Task} task */
export function add(task) {
  const link = new Link(task);
  links.set(task, link);
  link.moveToEndOf(lists[task.rank()]);
  queueFirst();
}

/** @param {Task} task In the line or not. */
export function remove(task) {
  links.get(task)?.unlink();
  links.delete(task);
  queueFirst();
}

/** Sorts all tasks anew, but only once for any number of changes in a row. */
export function noteChangeOfRanks() {
  if (!ranksHaveChanged) inMicrotask(applyChangeOfRanks);
  ranksHaveChanged = true;
}

/** @returns {boolean} Whether there was one. The first task is then queued again. */
export function applyChangeOfRanks() {
  if (!ranksHaveChanged) return false;
  ranksHaveChanged = false;
  for (const [task, link] of links) link.moveToEndOf(lists[task.rank()]);
  queued = undefined;
  queueFirst();
  return true;
}

/** For when the queue is full. @param {unknown} error */
export function failAll(error) {
  for (const link of links.values()) link.unlink();
  for (const task of links.keys()) task.fail(error);
}
