// A job that may start as code after an `await` goes on: at once, if the core says that the slice has
// time and that nothing more urgent is next. A turn on each side would double a tiny call's cost.
import { queue } from '../queue/page.js';
import { Job } from '../tasks/job.js';
import { inMicrotask } from '../tasks/resuming.js';
import { onAbort } from '../tasks/signals.js';

/**
 * @template T
 * @param {() => import('../tasks/job.js').Plan<T>} makePlan What it throws rejects the promise.
 * @param {() => boolean} [isAlone] Jobs that start together are queued, so that the core orders them.
 * @returns {Promise<T>}
 */
export function startPromptJob(makePlan, isAlone = () => true) {
  return new Promise((resolve, reject) => {
    const job = new Job(makePlan(), { resolve, reject });
    const { signal, delay } = job.options;
    inMicrotask(() => {
      const isFree = delay === 0 && !job.stop && !signal?.aborted && isAlone();
      if (!isFree || queue.shouldYield(queue.now())) return job.start();
      if (signal) job.stopListening = onAbort(signal, () => job.checkSignal());
      job.resume(() => ({ done: false, value: undefined }));
    });
  });
}
