// Loops as jobs. They read the clock once a batch, and the core says how large a batch is.
import { queue } from '../queue/page.js';
import { wrongArgument } from '../shared/arguments.js';
import { isThenable, Job } from './job.js';
import { readOptions } from './options.js';

/** @import { TaskOptions } from './types.js' */

/**
 * @typedef {object} Loop
 * @property {() => boolean} isDone
 * @property {(size: number) => PromiseLike<unknown> | undefined} visitBatch
 *   Visits up to `size` items. It stops at a visitor's promise, and returns that.
 * @property {() => void} [close] Called when the loop is left early.
 */

const { nextBatchSize } = queue.engine.exports;

/**
 * A pause counts towards the batch before it. That saves a read, and only makes a batch smaller.
 * @param {Loop} loop
 * @returns {import('./job.js').Steps<void>}
 */
function* inBatches(loop) {
  try {
    let size = 1;
    let start = yield;
    while (!loop.isDone()) {
      const promise = loop.visitBatch(size);
      if (promise) yield Promise.resolve(promise);
      if (loop.isDone()) return;
      const time = yield;
      size = nextBatchSize(size, time - start);
      start = time;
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

/**
 * @template T
 * @param {T[]} items Or a typed array.
 * @param {(item: T, index: number) => unknown} visit
 * @param {Job<void>} job
 * @returns {Loop}
 */
function arrayLoop(items, visit, job) {
  let next = 0;
  return {
    isDone() {
      if (next < items.length) return false;
      // A typed array whose buffer was detached looks empty. This throws then, as `for...of` does.
      items.values();
      return true;
    },
    visitBatch(size) {
      const end = next + size;
      let index = next;
      for (; index < end && index < items.length && !job.interrupted; index++) {
        const result = visit(items[index], index);
        if (isThenable(result)) {
          next = index + 1;
          return result;
        }
      }
      next = index;
    },
  };
}

/**
 * @template T
 * @param {Iterable<T>} items
 * @param {(item: T, index: number) => unknown} visit
 * @param {Job<void>} job
 * @returns {Loop}
 */
function iteratorLoop(items, visit, job) {
  const iterator = items[Symbol.iterator]();
  let index = 0;
  let open = true;
  return {
    isDone: () => !open,
    visitBatch(size) {
      for (let left = size; left > 0 && !job.interrupted; left--) {
        // An iterator that throws is not closed.
        open = false;
        const step = iterator.next();
        if (step.done) return;
        open = true;
        if (job.interrupted) return;
        const result = visit(step.value, index++);
        if (isThenable(result)) return result;
      }
    },
    close() {
      if (open) iterator.return?.();
    },
  };
}

/**
 * @param {number} length
 * @param {(start: number, end: number) => unknown} visit
 * @returns {Loop}
 */
function rangeLoop(length, visit) {
  let end = 0;
  return {
    isDone: () => end === length,
    visitBatch(size) {
      const start = end;
      end = Math.min(start + size, length);
      const result = visit(start, end);
      return isThenable(result) ? result : undefined;
    },
  };
}

/** Whether counting indexes gives what iterating would. @param {any} items */
const isPlainArray = (items) =>
  items[Symbol.iterator] === items.values && (Array.isArray(items) || ArrayBuffer.isView(items));

/**
 * @param {string} caller
 * @param {any} visit
 */
function checkVisitor(caller, visit) {
  if (typeof visit !== 'function') throw wrongArgument(caller, 'visit', 'a function', visit);
  // Calling one would run none of its body.
  if (visit[Symbol.toStringTag]?.endsWith('GeneratorFunction')) {
    throw new TypeError(`${caller}: visit must not be a generator function; give that to run`);
  }
}

/**
 * Visits each item in order, in slices. A promise that `visit` returns is awaited.
 * @template T
 * @param {Iterable<T>} items An array, a typed array or any other iterable.
 * @param {(item: T, index: number) => unknown} visit
 * @param {TaskOptions} [options]
 * @returns {Promise<void>}
 */
export async function forEach(items, visit, options) {
  if (typeof items?.[Symbol.iterator] !== 'function') {
    throw wrongArgument('forEach', 'items', 'an array or a synchronous iterable', items);
  }
  checkVisitor('forEach', visit);
  const loop = isPlainArray(items) ? arrayLoop : iteratorLoop;
  const checked = readOptions('forEach', options);
  return new Job((job) => inBatches(loop(/** @type {T[]} */ (items), visit, job)), checked).promise;
}

/**
 * Covers the indexes from 0 up to `length` with consecutive ranges, in slices. The loop over a range
 * is the visitor's own, so tiny items cost no call each. A promise that it returns is awaited.
 * @param {number} length
 * @param {(start: number, end: number) => unknown} visit `end` is not part of the range.
 * @param {TaskOptions} [options]
 * @returns {Promise<void>}
 */
export async function forEachRange(length, visit, options) {
  if (!Number.isSafeInteger(length) || length < 0) {
    throw wrongArgument('forEachRange', 'length', 'a whole number, 0 or more', length);
  }
  checkVisitor('forEachRange', visit);
  const checked = readOptions('forEachRange', options);
  return new Job(() => inBatches(rangeLoop(length, visit)), checked).promise;
}
