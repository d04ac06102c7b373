// Workers for functions without state. A worker that does not stop when it is asked is replaced.
import { SW_PRIORITY_IMMEDIATE } from '#constants';
import { after } from '../tasks/timer.js';
import { Line } from './line.js';
import { nodeModule } from './ports.js';
import { Thread } from './thread.js';

/** How long the function of a stopped call has to settle. */
const GRACE_MS = 100;

/** One core is left to the page. */
export function defaultSize() {
  const cores =
    globalThis.navigator?.hardwareConcurrency ?? nodeModule('node:os')?.availableParallelism() ?? 2;
  return Math.min(Math.max(cores - 1, 1), 4);
}

export class Pool {
  /**
   * @param {() => import('./types.js').AnyWorker} createWorker
   * @param {number} size
   */
  constructor(createWorker, size) {
    this.createWorker = createWorker;
    /** @type {Thread[]} */
    this.idle = [];
    /** @type {Set<Thread>} */
    this.busy = new Set();
    this.line = new Line(() => this.busy.size < size);
  }

  /**
   * @param {import('./thread.js').Call} call
   * @returns {import('../tasks/job.js').Steps<unknown>}
   */
  *run(call) {
    yield;
    /** @type {Thread | undefined} */
    let thread;
    let wake = () => {};
    const leaveLine = this.line.join(call.job.identity, () => {
      thread = this.take();
      wake();
    });
    try {
      while (!thread) {
        yield new Promise((resolve) => {
          wake = () => resolve(undefined);
        });
      }
      return yield* thread.run(call);
    } finally {
      leaveLine();
      if (thread) this.giveBack(thread);
    }
  }

  take() {
    this.idle = this.idle.filter((thread) => !thread.ended);
    const thread = this.idle.pop() ?? new Thread(this.createWorker);
    this.busy.add(thread);
    return thread;
  }

  /** @param {Thread} thread */
  giveBack(thread) {
    if (thread.stopping) {
      const terminate = () => thread.end(new Error('The worker did not stop'));
      const cancelTimer = after(GRACE_MS, SW_PRIORITY_IMMEDIATE, terminate);
      thread.stopping.then(() => {
        cancelTimer();
        this.giveBack(thread);
      });
    } else {
      this.busy.delete(thread);
      this.idle.push(thread);
      this.line.advance();
    }
  }

  /** @param {Error} error */
  end(error) {
    for (const thread of [...this.idle, ...this.busy]) thread.end(error);
  }
}
