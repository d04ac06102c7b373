// Loops as jobs.
import { SW_MAX_RANGE } from '#constants';
import { checkFunction, checkOptional, wholeNumber, wrongArgument } from '../shared/arguments.js';
import { nameOf } from '../shared/names.js';
import { createPace, inBatches } from './batches.js';
import { ConcurrentLoop } from './concurrent.js';
import { checkItems, itemSteps } from './items.js';
import { startJob } from './job.js';
import { JOB_OPTIONS, readOptions } from './options.js';
import { isUnfinished } from './results.js';

/** @import { Keep, Visit } from './items.js' */
/** @import { CallContext, ConcurrentOptions, Items, LoopOptions, RangeOptions, Result } from './types.js' */

/**
 * Reads a job's options, and one more, which is a count.
 * @param {string} caller
 * @param {any} options
 * @param {string} key
 * @returns {[import('./options.js').CheckedOptions, number | undefined]}
 */
function readOptionsWith(caller, options, key) {
  const checked = readOptions(caller, options, [...JOB_OPTIONS, key]);
  checkOptional(caller, `options.${key}`, options?.[key], wholeNumber(1));
  return [checked, options?.[key]];
}

/**
 * @template T
 * @param {[caller: string, argument: string]} names For messages.
 * @param {unknown} items
 * @param {import('./items.js').Visitor} visitor
 * @param {LoopOptions | undefined} options
 * @param {() => T} result Gives what the job resolves to.
 * @returns {Promise<T>}
 */
function visitItems([caller, argument], items, visitor, options, result) {
  return startJob(() => {
    checkItems(caller, items);
    checkFunction(caller, argument, visitor.visit);
    const [checked, concurrency] = readOptionsWith(caller, options, 'concurrency');
    return {
      options: checked,
      name: nameOf(visitor.visit),
      *steps(job) {
        if (concurrency) yield* new ConcurrentLoop(items, visitor, concurrency, job).steps();
        else yield* itemSteps(items, visitor, job, job.progress);
        return result();
      },
    };
  });
}

/**
 * Visits each item in order, in slices. A promise that `visit` returns is awaited, and a generator
 * is run. With `concurrency`, that many calls overlap, and each also gets `{ signal }`.
 * @type {{
 *   <T>(items: Items<T>, visit: (item: T, index: number, context: CallContext) => unknown, options: ConcurrentOptions): Promise<void>,
 *   <T>(items: Items<T>, visit: (item: T, index: number) => unknown, options?: LoopOptions): Promise<void>,
 * }}
 */
export const forEach = (
  /** @type {unknown} */ items,
  /** @type {Visit} */ visit,
  /** @type {LoopOptions | undefined} */ options,
) => visitItems(['forEach', 'visit'], items, { visit }, options, () => {});

/**
 * Resolves to a new array of what `transform` gives for each item, by the rules of `forEach`.
 * @type {{
 *   <T, U>(items: Items<T>, transform: (item: T, index: number, context: CallContext) => U, options: ConcurrentOptions): Promise<Result<U>[]>,
 *   <T, U>(items: Items<T>, transform: (item: T, index: number) => U, options?: LoopOptions): Promise<Result<U>[]>,
 * }}
 */
export const map = (
  /** @type {unknown} */ items,
  /** @type {Visit} */ transform,
  /** @type {LoopOptions | undefined} */ options,
) => {
  /** @type {any[]} */
  const values = [];
  /** @type {Keep} */
  const keep = (value, _item, index = values.length) => {
    values[index] = value;
  };
  return visitItems(['map', 'transform'], items, { visit: transform, keep }, options, () => values);
};

/**
 * Resolves to a new array of the items that pass `test`, by the rules of `forEach`.
 * @type {{
 *   <T>(items: Items<T>, test: (item: T, index: number, context: CallContext) => unknown, options: ConcurrentOptions): Promise<T[]>,
 *   <T, S extends T>(items: Items<T>, test: (item: T, index: number) => item is S, options?: LoopOptions): Promise<S[]>,
 *   <T>(items: Items<T>, test: (item: T, index: number) => unknown, options?: LoopOptions): Promise<T[]>,
 * }}
 */
export const filter = (
  /** @type {unknown} */ items,
  /** @type {Visit} */ test,
  /** @type {LoopOptions | undefined} */ options,
) => {
  /** @type {any[]} */
  const passed = [];
  /** Of those items, when they can come out of order. @type {number[]} */
  const indexes = [];
  /** @type {Keep} */
  const keep = (passes, item, index) => {
    if (!passes) return;
    if (index === undefined) return void passed.push(item);
    let place = indexes.length;
    while (place > 0 && indexes[place - 1] > index) place--;
    indexes.splice(place, 0, index);
    passed.splice(place, 0, item);
  };
  return visitItems(['filter', 'test'], items, { visit: test, keep }, options, () => passed);
};

/**
 * Resolves to the first item that passes `test`, or to `undefined`, by the rules of `forEach`. At a
 * match it closes the source, as `break` would.
 * @type {{
 *   <T>(items: Items<T>, test: (item: T, index: number, context: CallContext) => unknown, options: ConcurrentOptions): Promise<Awaited<T> | undefined>,
 *   <T, S extends T>(items: Items<T>, test: (item: T, index: number) => item is S, options?: LoopOptions): Promise<Awaited<S> | undefined>,
 *   <T>(items: Items<T>, test: (item: T, index: number) => unknown, options?: LoopOptions): Promise<Awaited<T> | undefined>,
 * }}
 */
export const find = (
  /** @type {unknown} */ items,
  /** @type {Visit} */ test,
  /** @type {LoopOptions | undefined} */ options,
) => {
  /** @type {any} */
  let found;
  /** @type {Keep} */
  const keep = (passes, item) => {
    if (passes) found = item;
    return Boolean(passes);
  };
  return visitItems(['find', 'test'], items, { visit: test, keep }, options, () => found);
};

/**
 * @param {number} length
 * @param {(start: number, end: number) => unknown} visit
 * @param {number | undefined} fixedSize
 * @returns {import('./batches.js').Loop}
 */
function rangeLoop(length, visit, fixedSize) {
  let end = 0;
  return {
    isDone: () => end === length,
    visitBatch(size) {
      const start = end;
      end = Math.min(start + (fixedSize ?? size), length);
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
 * @param {RangeOptions} [options]
 * @returns {Promise<void>}
 */
export function forEachRange(length, visit, options) {
  return startJob(() => {
    if (!Number.isSafeInteger(length) || length < 0) {
      throw wrongArgument('forEachRange', 'length', 'a whole number, 0 or more', length);
    }
    checkFunction('forEachRange', 'visit', visit);
    const [checked, size] = readOptionsWith('forEachRange', options, 'size');
    return {
      options: checked,
      name: nameOf(visit),
      steps: (job) =>
        inBatches(rangeLoop(length, visit, size), job, createPace(job, SW_MAX_RANGE), job.progress),
    };
  });
}
