// Drives a loop. It reads the clock once a batch, and the core says how large a batch is.
import { queue } from '../queue/page.js';
import { finish } from './results.js';

const { nextBatch, now } = queue;

/**
 * @typedef {object} Loop
 * @property {() => boolean} isDone
 * @property {(size: number) => unknown} visitBatch Visits up to `size` items. It stops at a visitor's
 *   promise or generator, and returns that.
 * @property {(value: unknown) => void} [finished] Takes the value of that promise or generator.
 * @property {() => number} done How many items have been visited.
 * @property {() => number | undefined} total
 * @property {() => void} [close] Called when the loop is left early.
 */

/**
 * @param {Loop} loop
 * @param {import('./job.js').Job} job
 * @param {number} usualMaxBatch
 * @param {import('./progress.js').Progress | undefined} progress
 * @returns {import('./job.js').Steps<void>}
 */
export function* inBatches(loop, job, usualMaxBatch, progress) {
  const maxBatch = job.options.maxBatch ?? usualMaxBatch;
  const batch = { size: 1, start: 0 };

  function noteProgress() {
    if (!progress) return;
    progress.done = loop.done();
    progress.total = loop.total();
  }

  /**
   * Sizes the next batch, and tells whether that batch may start without asking the job.
   * @param {number} time When the last batch ended.
   */
  function planNextBatch(time) {
    const size = nextBatch(batch.size, maxBatch, batch.start, time);
    batch.size = size || 1;
    batch.start = time;
    return size !== 0 && !job.stop && !job.progress?.isDue(time);
  }

  /**
   * Goes on until there is a reason to stop, and returns a visitor's promise or generator if that is
   * the reason. Tiny items run faster in this plain function than in the generator around it.
   */
  function visitBatches() {
    do {
      const unfinished = loop.visitBatch(batch.size);
      if (unfinished) return unfinished;
      noteProgress();
    } while (!loop.isDone() && planNextBatch(now()));
  }

  if (progress) progress.total = loop.total();
  try {
    batch.start = yield;
    while (!loop.isDone()) {
      const unfinished = visitBatches();
      if (unfinished) {
        const value = yield* finish(unfinished);
        loop.finished?.(value);
        noteProgress();
        if (loop.isDone() || planNextBatch(yield)) continue;
      }
      if (!loop.isDone()) batch.start = yield;
    }
  } catch (error) {
    try {
      loop.close?.();
    } catch {
      // As in `for...of`, the reason for leaving is the one that counts.
    }
    throw error;
  }
}
