// Loops as jobs.
import { SW_MAX_RANGE } from '#constants';
import { checkFunction, wrongArgument } from '../shared/arguments.js';
import { nameOf } from '../shared/names.js';
import { createPace, inBatches } from './batches.js';
import { checkItems, itemSteps } from './items.js';
import { startJob } from './job.js';
import { readOptions } from './options.js';
import { isUnfinished } from './results.js';

/** @import { Items, Result, TaskOptions } from './types.js' */

/**
 * @template T
 * @param {[caller: string, argument: string]} names For messages.
 * @param {unknown} items
 * @param {import('./items.js').Visitor} visitor
 * @param {TaskOptions | undefined} options
 * @param {() => T} result Gives what the job resolves to.
 * @returns {Promise<T>}
 */
function visitItems([caller, argument], items, visitor, options, result) {
  return startJob(() => {
    checkItems(caller, items);
    checkFunction(caller, argument, visitor.visit);
    return {
      options: readOptions(caller, options),
      name: nameOf(visitor.visit),
      *steps(job) {
        yield* itemSteps(items, visitor, job, job.progress);
        return result();
      },
    };
  });
}

/**
 * Visits each item in order, in slices. A promise that `visit` returns is awaited, and a generator
 * is run.
 * @template T
 * @param {Items<T>} items
 * @param {(item: T, index: number) => unknown} visit
 * @param {TaskOptions} [options]
 * @returns {Promise<void>}
 */
export function forEach(items, visit, options) {
  return visitItems(['forEach', 'visit'], items, { visit }, options, () => {});
}

/**
 * Resolves to a new array of what `transform` gives for each item, by the rules of `forEach`.
 * @template T, U
 * @param {Items<T>} items
 * @param {(item: T, index: number) => U} transform
 * @param {TaskOptions} [options]
 * @returns {Promise<Result<U>[]>}
 */
export function map(items, transform, options) {
  /** @type {any[]} */
  const values = [];
  /** @param {unknown} value */
  const keep = (value) => void values.push(value);
  return visitItems(['map', 'transform'], items, { visit: transform, keep }, options, () => values);
}

/**
 * Resolves to a new array of the items that pass `test`, by the rules of `forEach`.
 * @type {{
 *   <T, S extends T>(items: Items<T>, test: (item: T, index: number) => item is S, options?: TaskOptions): Promise<S[]>,
 *   <T>(items: Items<T>, test: (item: T, index: number) => unknown, options?: TaskOptions): Promise<T[]>,
 * }}
 */
export const filter = (
  /** @type {unknown} */ items,
  /** @type {(item: any, index: number) => unknown} */ test,
  /** @type {TaskOptions | undefined} */ options,
) => {
  /** @type {any[]} */
  const passed = [];
  /** @type {(passes: unknown, item: unknown) => void} */
  const keep = (passes, item) => {
    if (passes) passed.push(item);
  };
  return visitItems(['filter', 'test'], items, { visit: test, keep }, options, () => passed);
};

/**
 * Resolves to the first item that passes `test`, or to `undefined`, by the rules of `forEach`. At a
 * match it closes the source, as `break` would.
 * @type {{
 *   <T, S extends T>(items: Items<T>, test: (item: T, index: number) => item is S, options?: TaskOptions): Promise<Awaited<S> | undefined>,
 *   <T>(items: Items<T>, test: (item: T, index: number) => unknown, options?: TaskOptions): Promise<Awaited<T> | undefined>,
 * }}
 */
export const find = (
  /** @type {unknown} */ items,
  /** @type {(item: any, index: number) => unknown} */ test,
  /** @type {TaskOptions | undefined} */ options,
) => {
  /** @type {any} */
  let found;
  /** @type {(passes: unknown, item: unknown) => boolean} */
  const keep = (passes, item) => {
    if (passes) found = item;
    return Boolean(passes);
  };
  return visitItems(['find', 'test'], items, { visit: test, keep }, options, () => found);
};

/**
 * @param {number} length
 * @param {(start: number, end: number) => unknown} visit
 * @returns {import('./batches.js').Loop}
 */
function rangeLoop(length, visit) {
  let end = 0;
  return {
    isDone: () => end === length,
    visitBatch(size) {
      const start = end;
      end = Math.min(start + size, length);
      const result = visit(start, end);
      return isUnfinished(result) ? result : undefined;
    },
    done: () => end,
    total: () => length,
    visitsRanges: true,
  };
}

/**
 * Covers the indexes from 0 up to `length` with consecutive ranges, in slices. The loop over a range
 * is the visitor's own, so tiny items cost no call each. What it returns is treated as by `forEach`.
 * @param {number} length
 * @param {(start: number, end: number) => unknown} visit `end` is not part of the range.
 * @param {TaskOptions} [options]
 * @returns {Promise<void>}
 */
export function forEachRange(length, visit, options) {
  return startJob(() => {
    if (!Number.isSafeInteger(length) || length < 0) {
      throw wrongArgument('forEachRange', 'length', 'a whole number, 0 or more', length);
    }
    checkFunction('forEachRange', 'visit', visit);
    return {
      options: readOptions('forEachRange', options),
      name: nameOf(visit),
      steps: (job) =>
        inBatches(rangeLoop(length, visit), job, createPace(job, SW_MAX_RANGE), job.progress),
    };
  });
}
