// Where a job stands, and its place on the queue, which follows the job's priority.
import * as C from '#constants';
import { inWorkerd } from '../queue/hosts.js';
import { queue } from '../queue/page.js';
import { hasBackgroundTurns, waitForBackgroundTurn } from './background.js';
import { NORMAL, urgencyOf } from './priorities.js';
import { onPriorityChange } from './signals.js';

const { jobs, now } = queue;

/**
 * A job that does not run is in one of these states:
 * - `queued`: the core has the job as ready or delayed.
 * - `background`: it waits for the browser's background turn, and is queued after that.
 * - `awaiting`: it stands at a promise, or has yet to ask for its first turn.
 * - `settled`: it has ended.
 *
 * A job that runs is in one of these:
 * - `working`: it may use the slice's time.
 * - `resuming`: it runs after a promise. At a bare `yield` it asks the core for time.
 * - `stopping`: it has been stopped from inside, and gets the reason at its next `yield`.
 * - `unwinding`: it has just been given that reason, and runs only up to a bare `yield`.
 * @typedef {'queued' | 'background' | 'awaiting' | 'settled'
 *   | 'working' | 'resuming' | 'stopping' | 'unwinding'} State
 */

/**
 * Who a job is and how urgent. The code after a `yieldIfNeeded` takes this over from the code before.
 * @typedef {object} Identity
 * @property {number} id For traces; 0 until the job has one.
 * @property {string} name
 * @property {import('./priorities.js').Urgency | undefined} urgency Unless `leader` decides it.
 * @property {(AbortSignal & { priority?: unknown }) | undefined} leader
 * @property {{ signal: AbortSignal | undefined } | undefined} [inherited] The job's signal, until the
 *   job has finished by itself.
 */

/**
 * @typedef {object} Occupant
 * @property {(time: number) => number} takeTurn Returns an `SW_ENDING_`.
 * @property {(error: unknown) => void} refused The job could not be queued, and gets no turn.
 */

/** @param {Identity} identity */
export const urgencyNow = ({ urgency, leader }) => urgency ?? urgencyOf(leader?.priority) ?? NORMAL;

/** @param {number} delay */
export function refuseDelayOnWorkerd(delay) {
  if (delay <= 0 || !inWorkerd) return;
  throw new Error(
    "A job cannot have a delay on workerd, where the queue's timer belongs to one request; " +
      'await a timer of your own first',
  );
}

export class Place {
  /**
   * @param {Identity} identity
   * @param {Occupant} occupant
   */
  constructor(identity, occupant) {
    this.identity = identity;
    this.occupant = occupant;
    this.state = /** @type {State} */ ('awaiting');
    /** With which kind and start the job last asked for a turn. */
    this.kind = /** @type {number} */ (C.SW_FRESH_JOB);
    this.start = 0;
    const { level } = urgencyNow(identity);
    this.record = jobs.create(level, (time) => this.takeTurn(time), identity.name);
    identity.id ||= this.record.id;
    this.record.id = identity.id;

    this.stopBackgroundWait = () => {};
    const { urgency, leader } = identity;
    const follows = !urgency && leader?.priority !== undefined;
    this.stopFollowing = follows ? onPriorityChange(leader, () => this.follow()) : undefined;
  }

  get needsBackgroundTurn() {
    return urgencyNow(this.identity).inBackground && hasBackgroundTurns();
  }

  /** @param {number} time */
  takeTurn(time) {
    this.state = 'working';
    const ending = this.occupant.takeTurn(time);
    if (ending !== C.SW_ENDING_PAUSE) return ending;
    if (this.needsBackgroundTurn) {
      this.enqueue(C.SW_PAUSED_JOB);
      return C.SW_ENDING_WAIT;
    }
    // The core queues a job that pauses.
    this.state = 'queued';
    this.kind = C.SW_PAUSED_JOB;
    return ending;
  }

  /**
   * Asks for a turn, for a job that is not queued.
   * @param {number} kind `SW_FRESH_JOB` or `SW_PAUSED_JOB`.
   */
  enqueue(kind, delay = 0) {
    this.kind = kind;
    this.start = delay && now() + delay;
    if (!this.needsBackgroundTurn) return this.enterQueue(delay);
    this.state = 'background';
    this.stopBackgroundWait = waitForBackgroundTurn(() => this.enterQueue(), this.start);
  }

  get delayLeft() {
    return Math.max(0, this.start - now());
  }

  enterQueue(delay = this.delayLeft) {
    this.cancelBackgroundWait();
    this.state = 'queued';
    try {
      refuseDelayOnWorkerd(delay);
      jobs.enqueue(this.record, this.kind, delay);
    } catch (error) {
      this.cancel();
      this.occupant.refused(error);
    }
  }

  follow() {
    // Without memory for the move, the job goes on at its old priority.
    jobs.setPriority(this.record, urgencyNow(this.identity).level);
    if (this.state === 'background' && !this.needsBackgroundTurn) {
      this.enterQueue();
    } else if (this.state === 'queued' && this.needsBackgroundTurn) {
      this.cancel();
      this.enqueue(this.kind, this.delayLeft);
    }
  }

  cancelBackgroundWait() {
    if (this.state === 'background') this.stopBackgroundWait();
  }

  /** Takes the job off the queue. It may be queued again. */
  cancel() {
    this.cancelBackgroundWait();
    this.state = 'awaiting';
    try {
      jobs.cancel(this.record);
    } catch {
      // The host refused a slice or a timer for other tasks. The core asks again at the next call.
    }
  }

  /** For a job that has ended. */
  leave() {
    this.cancel();
    this.state = 'settled';
    this.stopFollowing?.();
  }
}
