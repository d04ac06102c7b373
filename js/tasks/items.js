// Visits the items of an array, an iterable, an async iterable, a stream or a source.
import { SW_MAX_BATCH } from '#constants';
import { wrongArgument } from '../shared/arguments.js';
import { sampleArray } from './array-samples.js';
import { asyncItemSteps, isAsyncSource } from './async-items.js';
import { createPace, inBatches } from './batches.js';
import { checkStep } from './generators.js';
import { isUnfinished } from './results.js';

/** @import { Loop } from './batches.js' */
/** @import { Job } from './job.js' */

/** @typedef {(item: any, index: number, context?: any) => unknown} Visit */

/**
 * Takes the value that a visit gave for an item, with the index if values can come out of order. It
 * returns true to end the loop, as `break` would.
 * @typedef {(value: any, item: any, index?: number) => unknown} Keep
 */

/** @typedef {{ visit: Visit, keep?: Keep }} Visitor */

/** @typedef {{ done: number, total: number | undefined }} Count Where a loop notes its progress. */

/** The method with which a source (source.js) gives a loop its items without a promise for each. */
export const SOURCE_STEPS = Symbol('steps');

/**
 * @param {any[]} items Or a typed array.
 * @param {Visitor} visitor
 * @param {Job} job
 * @returns {Loop}
 */
export function arrayLoop(items, { visit, keep }, job) {
  let next = 0;
  let isLeft = false;
  /** @type {unknown} */
  let unfinishedItem;
  return {
    isDone() {
      if (isLeft || next < items.length) return isLeft;
      // A typed array whose buffer was detached looks empty. This throws then, as `for...of` does.
      items.values();
      return true;
    },
    visitBatch(size) {
      const end = next + size;
      let index = next;
      for (; index < end && index < items.length && job.stop === undefined; index++) {
        const item = items[index];
        const result = visit(item, index);
        if (isUnfinished(result)) {
          next = index + 1;
          unfinishedItem = item;
          return result;
        }
        if (keep !== undefined && keep(result, item) === true) {
          next = index + 1;
          isLeft = true;
          return;
        }
      }
      next = index;
    },
    finished(value) {
      isLeft = keep?.(value, unfinishedItem) === true;
    },
    done: () => next,
    total: () => (isLeft ? next : Math.max(next, items.length)),
  };
}

/**
 * Other things have a size in other units: a string's length does not count its characters.
 * @param {any} items
 * @returns {number | undefined}
 */
export function countOf(items) {
  if (items instanceof Set || items instanceof Map) return items.size;
  return isIndexed(items) ? items.length : undefined;
}

/**
 * @param {Iterable<unknown>} items
 * @param {Visitor} visitor
 * @param {Job} job
 * @returns {Loop}
 */
function iteratorLoop(items, { visit, keep }, job) {
  const iterator = items[Symbol.iterator]();
  let index = 0;
  let open = true;
  /** @type {unknown} */
  let item;
  function close() {
    if (!open) return;
    open = false;
    iterator.return?.();
  }
  return {
    isDone: () => !open,
    visitBatch(size) {
      for (let left = size; left > 0 && job.stop === undefined; left--) {
        // An iterator that throws is not closed.
        open = false;
        const step = checkStep(iterator.next());
        if (step.done) return;
        item = step.value;
        open = true;
        if (job.stop) return;
        const result = visit(item, index++);
        if (isUnfinished(result)) return result;
        if (keep?.(result, item) === true) return close();
      }
    },
    finished(value) {
      if (keep?.(value, item) === true) close();
    },
    done: () => index,
    total() {
      const count = countOf(items);
      return count === undefined ? undefined : Math.max(index, open ? count : 0);
    },
    close,
  };
}

/** @param {any} items */
const isIterable = (items) => typeof items?.[Symbol.iterator] === 'function';

/** Whether counting indexes gives what iterating would. @param {any} items */
const isPlainArray = (items) =>
  items[Symbol.iterator] === items.values && (Array.isArray(items) || ArrayBuffer.isView(items));

/** Also a reactive array, or a live list of the DOM. @param {any} items */
const isIndexed = (items) =>
  Array.isArray(items) ||
  ArrayBuffer.isView(items) ||
  items[Symbol.iterator] === Array.prototype.values;

/**
 * @param {string} caller
 * @param {unknown} items
 */
export function checkItems(caller, items) {
  if (isIterable(items) || isAsyncSource(items)) return;
  const expected = 'an array, an iterable, an async iterable or a ReadableStream';
  throw wrongArgument(caller, 'items', expected, items);
}

/**
 * @param {any} items
 * @param {Visitor} visitor
 * @param {Job} job
 * @param {Count | undefined} progress
 * @returns {import('./job.js').Steps<void>}
 */
export function itemSteps(items, visitor, job, progress) {
  if (items[SOURCE_STEPS]) return items[SOURCE_STEPS](visitor, job, progress);
  if (!isIterable(items)) return asyncItemSteps(items, visitor, job, progress);
  const loop = (isPlainArray(items) ? arrayLoop : iteratorLoop)(items, visitor, job);
  if (isIndexed(items)) loop.sampleInput = () => sampleArray(items, loop.done());
  return inBatches(loop, job, createPace(job, SW_MAX_BATCH), progress);
}
