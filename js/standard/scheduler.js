// Our own `scheduler.postTask` and `scheduler.yield`, by the Prioritized Task Scheduling
// specification. Each task is a job with one turn.
import { SW_ENDING_WAIT, SW_FRESH_JOB, SW_PRIORITY_IMMEDIATE } from '#constants';
import { queue } from '../queue/page.js';
import {
  check,
  checkFunction,
  checkOptional,
  OBJECT,
  SIGNAL,
  wrongArgument,
} from '../shared/arguments.js';
import { nameOf } from '../shared/names.js';
import { captureContext } from '../tasks/context.js';
import { isBuiltIn, taskPriorityOf } from '../tasks/controller.js';
import { Place, refuseDelayOnWorkerd, urgencyNow } from '../tasks/place.js';
import { urgencyOf } from '../tasks/priorities.js';
import { callAs, resolveAsJob, running } from '../tasks/resuming.js';
import { onAbort, reasonOf } from '../tasks/signals.js';
import * as line from './line.js';
import { checkPriority, PRIORITIES } from './priorities.js';

/** @import { Identity } from '../tasks/place.js' */

/**
 * @typedef {object} PostTaskOptions
 * @property {import('../tasks/controller.js').TaskPriority | undefined} [priority] By default the
 *   task follows its signal's priority, or else has 'user-visible'.
 * @property {AbortSignal | undefined} [signal] Drops the task, and rejects with its reason.
 * @property {number | undefined} [delay] Milliseconds until the task is queued.
 */

const { unstable_scheduleCallback: schedule, unstable_cancelCallback: cancel } = queue.api;

/** A polyfill's background turn is an idle callback, and ours wait for background tasks. */
const BACKGROUND = isBuiltIn('Scheduler') ? 'background' : 'idle';

/**
 * @param {object} request
 * @param {Identity} request.identity Has the priority and the signal.
 * @param {boolean} request.isContinuation
 * @param {number} request.delay
 * @param {() => void} request.work
 * @param {(error: unknown) => void} request.reject
 */
function post({ identity, isContinuation, delay, work, reject }) {
  const signal = identity.leader ?? identity.inherited?.signal;
  if (signal?.aborted) throw reasonOf(signal);
  refuseDelayOnWorkerd(delay);
  const priority = () => taskPriorityOf(urgencyNow(identity).level);
  const rank = () => 2 * PRIORITIES.indexOf(priority()) + (isContinuation ? 0 : 1);
  const task = { rank, enqueue, fail };

  function enqueue() {
    const occupant = { takeTurn, refused: line.failAll };
    const urgency = urgencyOf(priority() === 'background' ? BACKGROUND : priority());
    const place = new Place({ ...identity, urgency }, occupant);
    identity.id = place.identity.id;
    place.record.onlyWakes = isContinuation;
    place.record.hasOneTurn = !isContinuation;
    place.enqueue(isContinuation ? queue.kindToQueue(queue.now()) : SW_FRESH_JOB);
    return () => place.leave();
  }
  /** A wait ends the slice, so that every microtask runs before the next task does. */
  function takeTurn() {
    if (line.applyChangeOfRanks()) return SW_ENDING_WAIT;
    line.remove(task);
    try {
      // Another listener can keep the abort event from us.
      if (signal?.aborted) throw reasonOf(signal);
      work();
    } catch (error) {
      reject(error);
    }
    stopListening?.();
    return SW_ENDING_WAIT;
  }
  /** @param {unknown} error */
  function fail(error) {
    reject(error);
    stopListening?.();
    if (timer) cancel(timer);
    line.remove(task);
  }

  const timer = delay > 0 && schedule(SW_PRIORITY_IMMEDIATE, () => line.add(task), { delay });
  const stopListening = signal && onAbort(signal, () => fail(reasonOf(signal)));
  // This listener is added only once to a signal, and holds no task, so it can stay.
  signal?.addEventListener('prioritychange', line.noteChangeOfRanks);
  if (!timer) line.add(task);
}

/**
 * As browsers do, this ignores unknown options and converts the delay to a whole number.
 * @param {PostTaskOptions} options
 */
function readOptions(options) {
  check('postTask', 'options', options, OBJECT);
  const { priority, signal } = options;
  const delay = Math.trunc(options.delay ?? 0);
  if (!(delay >= 0 && delay <= Number.MAX_SAFE_INTEGER)) {
    throw wrongArgument('postTask', 'options.delay', 'a finite number, 0 or more', options.delay);
  }
  checkOptional('postTask', 'options.signal', signal, SIGNAL);
  if (priority !== undefined) checkPriority('postTask', 'options.priority', priority);
  return { urgency: urgencyOf(priority), signal, delay };
}

/**
 * Queues the continuation of the calling task or job.
 * @param {() => void} resolve
 * @param {(error: unknown) => void} reject
 */
export function postContinuation(resolve, reject) {
  const own = { id: 0, name: 'scheduler.yield', urgency: undefined, leader: undefined };
  /** @type {Identity} */
  const identity = running.identity ?? own;
  function work() {
    // The job's own signal, where another signal leads.
    const signal = identity.inherited?.signal;
    if (signal?.aborted) throw reasonOf(signal);
    resolveAsJob(identity, resolve);
  }
  post({ identity, isContinuation: true, delay: 0, work, reject });
}

export const scheduler = {
  /**
   * Runs `callback` as a task of its own, and resolves to what it returns.
   * @template T
   * @param {() => T} callback
   * @param {PostTaskOptions} [options]
   * @returns {Promise<Awaited<T>>}
   */
  postTask(callback, options) {
    return new Promise((/** @type {(value: any) => void} */ resolve, reject) => {
      checkFunction('postTask', 'callback', callback);
      const { urgency, signal, delay } = readOptions(options ?? {});
      const identity = { id: 0, name: nameOf(callback), urgency, leader: signal };
      const context = captureContext();
      const work = () => resolve(callAs(identity, context, callback));
      post({ identity, isContinuation: false, delay, work, reject });
    });
  },

  /**
   * Lets other work in, and goes on ahead of the posted tasks of the same priority. The priority and
   * the signal are those of the calling task or job.
   * @returns {Promise<void>}
   */
  yield: () => new Promise(postContinuation),
};
