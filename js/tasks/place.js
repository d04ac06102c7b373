// A job's place on the queue. It follows the job's priority, and the browser's background turns.
import * as C from '#constants';
import { queue } from '../queue/page.js';
import { hasBackgroundTurns, waitForBackgroundTurn } from './background.js';
import './loop-turns.js';
import { NORMAL, urgencyOf } from './priorities.js';
import { onPriorityChange } from './signals.js';

const { jobs, now } = queue;

/**
 * Who a job is and how urgent. The code after a `yieldIfNeeded` takes this over from the code before.
 * @typedef {object} Identity
 * @property {number} id For traces; 0 until the job has one.
 * @property {string} name
 * @property {import('./priorities.js').Urgency | undefined} urgency Unless `leader` decides it.
 * @property {(AbortSignal & { priority?: unknown }) | undefined} leader
 */

/**
 * @typedef {object} Occupant
 * @property {(time: number) => number} takeTurn Returns an `SW_ENDING_`.
 * @property {(error: unknown) => void} refused The job could not be queued, and gets no turn.
 */

/** @param {Identity} identity */
export const urgencyNow = ({ urgency, leader }) => urgency ?? urgencyOf(leader?.priority) ?? NORMAL;

export class Place {
  /**
   * @param {Identity} identity
   * @param {Occupant} occupant
   */
  constructor(identity, occupant) {
    this.identity = identity;
    this.occupant = occupant;
    const { level } = urgencyNow(identity);
    this.record = jobs.create(level, (time) => this.takeTurn(time), identity.name);
    identity.id ||= this.record.id;
    this.record.id = identity.id;

    /** Set while the job waits for a background turn. @type {(() => void) | undefined} */
    this.leaveBackground = undefined;
    this.stopBackgroundWait = () => {};
    /** As which kind the job is on the queue, unless it came there by a background turn. */
    this.queuedAs = /** @type {number | undefined} */ (undefined);
    const { urgency, leader } = identity;
    const follows = !urgency && leader?.priority !== undefined;
    this.stopFollowing = follows ? onPriorityChange(leader, () => this.follow()) : undefined;
  }

  get needsBackgroundTurn() {
    return urgencyNow(this.identity).inBackground && hasBackgroundTurns();
  }

  /** @param {number} time */
  takeTurn(time) {
    this.queuedAs = undefined;
    const ending = this.occupant.takeTurn(time);
    if (ending !== C.SW_ENDING_PAUSE) return ending;
    if (this.needsBackgroundTurn) {
      this.enqueue(C.SW_PAUSED_JOB);
      return C.SW_ENDING_WAIT;
    }
    this.queuedAs = C.SW_PAUSED_JOB;
    return ending;
  }

  /**
   * Asks for a turn, for a job that is new or waiting.
   * @param {number} kind `SW_FRESH_JOB` or `SW_PAUSED_JOB`.
   */
  enqueue(kind, delay = 0) {
    if (!this.needsBackgroundTurn) {
      this.queuedAs = kind;
      this.enter(kind, delay);
      return;
    }
    const start = now() + delay;
    this.leaveBackground = () => {
      this.endBackgroundWait();
      if (!this.needsBackgroundTurn) this.queuedAs = kind;
      this.enter(kind, Math.max(0, start - now()));
    };
    this.stopBackgroundWait = waitForBackgroundTurn(this.leaveBackground, delay);
  }

  /** @param {number} kind @param {number} delay */
  enter(kind, delay) {
    try {
      jobs.enqueue(this.record, kind, delay);
    } catch (error) {
      this.cancel();
      this.occupant.refused(error);
    }
  }

  follow() {
    // Without memory for the move, the job goes on at its old priority.
    jobs.setPriority(this.record, urgencyNow(this.identity).level);
    const kind = this.queuedAs;
    if (!this.needsBackgroundTurn) {
      this.leaveBackground?.();
    } else if (kind !== undefined) {
      this.cancel();
      this.enqueue(kind, Math.max(0, this.record.startTime - now()));
    }
  }

  endBackgroundWait() {
    this.stopBackgroundWait();
    this.leaveBackground = undefined;
  }

  /** Takes the job off the queue. It may be queued again. */
  cancel() {
    this.queuedAs = undefined;
    this.endBackgroundWait();
    try {
      jobs.cancel(this.record);
    } catch {
      // The host refused a slice or a timer for other tasks. The core asks again at the next call.
    }
  }

  /** For a job that has ended. */
  leave() {
    this.cancel();
    this.stopFollowing?.();
  }
}
