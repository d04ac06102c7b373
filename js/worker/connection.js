// One worker that keeps its state. Its calls run in the order of calling.
import { Thread } from './thread.js';

export class Connection {
  /** @param {() => import('./types.js').AnyWorker} createWorker */
  constructor(createWorker) {
    this.thread = new Thread(createWorker);
    /** Resolves when the function of every call so far has settled. @type {Promise<void>} */
    this.allSettled = Promise.resolve();
  }

  /**
   * @param {import('./thread.js').Call} call
   * @returns {import('../tasks/job.js').Steps<unknown>}
   */
  *run(call) {
    const { thread, allSettled: earlier } = this;
    let leave = () => {};
    const left = new Promise((resolve) => {
      leave = () => resolve(undefined);
    });
    this.allSettled = earlier.then(() => left).then(() => thread.stopping);
    try {
      yield;
      yield earlier;
      return yield* thread.run(call);
    } finally {
      leave();
    }
  }

  /** @param {Error} error */
  end(error) {
    this.thread.end(error);
  }
}
