// The calls that wait for a pool's workers. They stand in a queue of their own, whose slices run
// only while a worker is free. So the core orders them and lets them age, as it does any job.
import * as C from '#constants';
import { queue } from '../queue/page.js';
import { connectScheduler } from '../queue/scheduler.js';
import { urgencyNow } from '../tasks/place.js';
import { onPriorityChange } from '../tasks/signals.js';

export class Line {
  /** @param {() => boolean} hasRoom */
  constructor(hasRoom) {
    this.hasRoom = hasRoom;
    /** @type {(() => void) | undefined} */
    this.runSlice = undefined;
    this.jobs = connectScheduler({
      now: queue.now,
      requestSlice: (run) => {
        this.runSlice = run;
      },
      // Nothing here has a delay.
      setTimer() {},
      clearTimer() {},
    }).jobs;
  }

  /**
   * @param {import('../tasks/place.js').Identity} identity
   * @param {() => void} admit Called when it is the first in line, and there is room.
   * @returns {() => void} Leaves the line.
   */
  join(identity, admit) {
    const { jobs } = this;
    const turn = () => {
      if (!this.hasRoom()) return C.SW_ENDING_CONTINUE;
      admit();
      return C.SW_ENDING_DONE;
    };
    const record = jobs.create(urgencyNow(identity).level, turn, identity.name);
    jobs.enqueue(record, C.SW_FRESH_JOB, 0);
    const follow = () => void jobs.setPriority(record, urgencyNow(identity).level);
    const stopFollowing = identity.leader && onPriorityChange(identity.leader, follow);
    this.advance();
    return () => {
      stopFollowing?.();
      jobs.cancel(record);
    };
  }

  /** Call it when there may be room again. */
  advance() {
    while (this.runSlice && this.hasRoom()) {
      const { runSlice } = this;
      this.runSlice = undefined;
      runSlice();
    }
  }
}
