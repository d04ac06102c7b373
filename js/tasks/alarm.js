// An extra turn at a set time, for a job whose own place is taken up by waiting.
import * as C from '#constants';
import { queue } from '../queue/page.js';
import { Place } from './place.js';

const { now } = queue;

export class Alarm {
  /**
   * @param {import('./place.js').Identity} identity
   * @param {() => void} ring
   */
  constructor(identity, ring) {
    this.identity = identity;
    this.ring = ring;
    /** @type {number | undefined} */
    this.time = undefined;
    /** @type {Place | undefined} */
    this.place = undefined;
  }

  /** Replaces the time that was set before. @param {number | undefined} time Undefined for never. */
  set(time) {
    if (time === this.time) return;
    this.time = time;
    this.place?.leave();
    this.place = time === undefined ? undefined : new Place(this.identity, this);
    this.place?.enqueue(C.SW_FRESH_JOB, Math.max(0, Number(time) - now()));
  }

  takeTurn() {
    this.set(undefined);
    this.ring();
    return C.SW_ENDING_WAIT;
  }

  refused() {
    this.set(undefined);
  }
}
