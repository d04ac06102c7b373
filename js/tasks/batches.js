// Drives a loop. It reads the clock once a batch, and the core says how large a batch is.
import { queue } from '../queue/page.js';
import { finish } from './results.js';

const { batchLimit, batchSize, now, rangeSize, shouldYield } = queue;

/**
 * @typedef {object} Loop
 * @property {() => boolean} isDone
 * @property {(size: number) => unknown} visitBatch Visits up to `size` items. It stops at a visitor's
 *   promise or generator, and returns that.
 * @property {(value: unknown) => void} [finished] Takes the value of that promise or generator.
 * @property {() => number} done How many items have been visited.
 * @property {() => number | undefined} total
 * @property {() => void} [close] Called when the loop is left early.
 * @property {() => () => void} [sampleInput] The job's function of that name, while the loop lasts.
 * @property {boolean} [visitsRanges] Whether a batch is one call of the user's function.
 */

/**
 * What batches have shown of a visitor's speed. Loops with the same visitor can share it.
 * @param {import('./job.js').Job} job
 * @param {number} usualMaxBatch
 */
export const createPace = (job, usualMaxBatch) => ({
  most: job.options.maxBatch ?? usualMaxBatch,
  /** The last batch. Its `work` is the part of `elapsed` for which it held the thread. */
  last: { size: 0, start: 0, work: 0, elapsed: 0 },
  /** The latest batch of another size. */
  other: { size: 0, elapsed: 0 },
});

/**
 * @param {Loop} loop
 * @param {import('./job.js').Job} job
 * @param {ReturnType<typeof createPace>} pace
 * @param {import('./items.js').Count | undefined} progress
 * @returns {import('./job.js').Steps<void>}
 */
export function* inBatches(loop, job, pace, progress) {
  const { last, other } = pace;

  function noteProgress() {
    if (!progress) return;
    progress.done = loop.done();
    progress.total = loop.total();
  }

  /** @param {number} time */
  function sizeOfNextBatch(time) {
    if (last.size === 0) return 1;
    // A slow call for one index may be a warm-up, and says nothing against ranges.
    if (!loop.visitsRanges || last.size > 1) pace.most = batchLimit(pace.most, last.work);
    if (!loop.visitsRanges) return batchSize(last.size, pace.most, last.elapsed);
    const size = rangeSize(
      last.size,
      last.elapsed,
      other.size,
      other.elapsed,
      pace.most,
      last.work,
      time,
    );
    if (size !== last.size) {
      other.size = last.size;
      other.elapsed = last.elapsed;
    }
    return size;
  }

  /**
   * Goes on until there is a reason to stop, and returns a visitor's promise or generator if that is
   * the reason. Tiny items run faster in this plain function than in the generator around it.
   * @param {number} start
   */
  function visitBatches(start) {
    for (let time = start; ; ) {
      last.size = sizeOfNextBatch(time);
      last.start = time;
      const unfinished = loop.visitBatch(last.size);
      time = now();
      last.work = last.elapsed = time - last.start;
      if (unfinished) return unfinished;
      noteProgress();
      if (loop.isDone() || job.stop || shouldYield(time) || job.progress?.isDue(time)) return;
    }
  }

  if (progress) progress.total = loop.total();
  job.sampleInput = loop.sampleInput;
  try {
    let time = yield;
    while (!loop.isDone()) {
      const unfinished = visitBatches(time);
      if (unfinished) {
        const value = yield* finish(unfinished);
        loop.finished?.(value);
        noteProgress();
      }
      if (loop.isDone()) return;
      time = yield;
      if (unfinished) last.elapsed = time - last.start;
    }
  } catch (error) {
    try {
      loop.close?.();
    } catch {
      // As in `for...of`, the reason for leaving is the one that counts.
    }
    throw error;
  } finally {
    job.sampleInput = undefined;
  }
}
