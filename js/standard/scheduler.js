// `scheduler.postTask` and `scheduler.yield`, by the Prioritized Task Scheduling specification.
import { SW_PRIORITY_IMMEDIATE } from '#constants';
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
import { urgencyNow } from '../tasks/place.js';
import { urgencyOf } from '../tasks/priorities.js';
import { callAs, resolveAsJob, running } from '../tasks/resuming.js';
import { onAbort, onPriorityChange, reasonOf } from '../tasks/signals.js';
import { Line } from './line.js';
import { checkPriority, standardUrgency, USER_VISIBLE } from './priorities.js';

/** @import { Identity } from '../tasks/place.js' */

/**
 * @typedef {object} PostTaskOptions
 * @property {import('./priorities.js').TaskPriority | undefined} [priority] By default the task
 *   follows its signal's priority, or else has 'user-visible'.
 * @property {AbortSignal | undefined} [signal] Drops the task, and rejects with its reason.
 * @property {number | undefined} [delay] Milliseconds until the task is queued.
 */

const { unstable_scheduleCallback: schedule, unstable_cancelCallback: cancel } = queue.api;
const line = new Line();

/** In microtasks: see `afterHeadStart`. */
const HEAD_START = 8;

/** A task or a continuation, from when it is posted until it has run. */
class PostedTask {
  /**
   * @param {Identity} identity Its `leader` is the signal.
   * @param {boolean} isContinuation
   * @param {(task: PostedTask) => void} work Ends the task.
   * @param {(error: unknown) => void} reject
   */
  constructor(identity, isContinuation, work, reject) {
    this.identity = identity;
    this.onlyWakes = isContinuation;
    this.work = work;
    this.reject = reject;
    this.urgency = USER_VISIBLE;
    this.rank = this.order = this.index = 0;
    /** What to undo at its end. @type {(() => void)[]} */
    this.cleanUps = [];
  }

  /** @param {number} delay */
  post(delay) {
    const { leader: signal, urgency } = this.identity;
    if (signal?.aborted) throw reasonOf(signal);
    if (delay > 0) {
      const timer = schedule(SW_PRIORITY_IMMEDIATE, () => this.enter(), { delay });
      this.cleanUps.push(() => cancel(timer));
    }
    if (signal) this.cleanUps.push(onAbort(signal, () => this.fail(reasonOf(signal))));
    if (signal?.priority && !urgency) {
      this.cleanUps.push(onPriorityChange(signal, () => line.move(this.ranked())));
    }
    if (delay === 0) this.enter();
  }

  enter() {
    line.add(this.ranked());
  }

  /** Within a priority, continuations go first. */
  ranked() {
    this.urgency = standardUrgency(urgencyNow(this.identity));
    this.rank = 2 * this.urgency.level + (this.onlyWakes ? 0 : 1);
    return this;
  }

  run() {
    const signal = this.identity.leader;
    // Another listener can keep the abort event from us.
    if (signal?.aborted) this.fail(reasonOf(signal));
    else this.work(this);
  }

  /** @param {unknown} error */
  fail(error) {
    this.reject(error);
    this.end();
    line.remove(this);
  }

  /** From here on an abort does not reject the task. */
  end() {
    for (const cleanUp of this.cleanUps) cleanUp();
  }
}

/**
 * A browser settles a task's promise once the microtasks that its callback began have all run. No
 * script can see when that is, so this lets them go some steps ahead.
 * @param {() => void} settle
 */
async function afterHeadStart(settle) {
  for (let step = 0; step < HEAD_START; step++) await null;
  settle();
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
      /** @param {PostedTask} task */
      function work(task) {
        try {
          const value = callAs(identity, context, callback);
          afterHeadStart(() => {
            resolve(value);
            task.end();
          });
        } catch (error) {
          afterHeadStart(() => task.fail(error));
        }
      }
      new PostedTask(identity, false, work, reject).post(delay);
    });
  },

  /**
   * Lets other work in, and goes on ahead of the posted tasks of the same priority. The priority and
   * the signal are those of the calling task or job, until it awaits anything else.
   * @returns {Promise<void>}
   */
  yield() {
    return new Promise((resolve, reject) => {
      const own = { id: 0, name: 'scheduler.yield', urgency: USER_VISIBLE, leader: undefined };
      const identity = running.identity ?? own;
      /** @param {PostedTask} task */
      function work(task) {
        task.end();
        resolveAsJob(identity, resolve);
      }
      new PostedTask(identity, true, work, reject).post(0);
    });
  },
};
