// Drives a loop. It reads the clock once a batch, and the core says how large a batch is.
import { controls, now } from './queue.js';
import { finish } from './results.js';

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

const { nextBatch } = controls;

/**
 * @param {Loop} loop
 * @param {import('./job.js').Job} job
 * @param {number} usualMaxBatch
 * @param {import('./progress.js').Progress | undefined} progress
 * @returns {import('./job.js').Steps<void>}
 */
export function* inBatches(loop, job, usualMaxBatch, progress) {
  const maxBatch = job.options.maxBatch ?? usualMaxBatch;
  if (progress) progress.total = loop.total();
  try {
    let size = 1;
    let start = yield;
    while (!loop.isDone()) {
      const unfinished = loop.visitBatch(size);
      if (unfinished) {
        const value = yield* finish(unfinished);
        loop.finished?.(value);
      }
      if (progress) {
        progress.done = loop.done();
        progress.total = loop.total();
      }
      if (loop.isDone()) return;
      // Leaving this function costs more than a batch of tiny items, so it is left only for a reason.
      const time = unfinished ? yield : now();
      size = nextBatch(size, maxBatch, start, time);
      start = size === 0 || job.interrupted || job.progress?.isDue(time) ? yield : time;
      size ||= 1;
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
