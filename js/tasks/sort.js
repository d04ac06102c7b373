// Sorting as a job, with the result of `toSorted`.
import { SW_MAX_BATCH } from '#constants';
import { checkFunction } from '../shared/arguments.js';
import { nameOf } from '../shared/names.js';
import { createPace, inBatches } from './batches.js';
import { checkItems, itemSteps } from './items.js';
import { startJob } from './job.js';
import { levelsFor, MergeSort } from './merge-sort.js';
import { readOptions } from './options.js';

/** @import { Job, Steps } from './job.js' */
/** @import { Items, TaskOptions, TypedArray } from './types.js' */
/** @typedef {(a: any, b: any) => number} Compare */

/** How many items are checked for `undefined` in the time of about one comparison. */
const CHECKS_A_STEP = 16;

/** Unlike `String`, `concat` refuses a symbol, as `toSorted` does. @type {Compare} */
function compareAsText(a, b) {
  const textA = ''.concat(a);
  const textB = ''.concat(b);
  return textA > textB ? 1 : 0;
}

/** -0 goes before 0, and NaN last. @type {Compare} */
function compareAsNumbers(a, b) {
  if (a > b || (Number.isNaN(a) && !Number.isNaN(b))) return 1;
  return Object.is(a, 0) && Object.is(b, -0) ? 1 : 0;
}

/** @type {(items: unknown) => boolean} */
const isTypedArray = (items) => ArrayBuffer.isView(items) && Symbol.iterator in items;

/**
 * A copy of the built-in type, whatever the subclass. Undefined for what must be iterated.
 * @param {any} items
 * @returns {any[] | undefined}
 */
function copyOf(items) {
  if (isTypedArray(items))
    return new /** @type {any} */ (globalThis)[items[Symbol.toStringTag]](items);
  if (!Array.isArray(items)) return undefined;
  const spreads = /** @type {any} */ (items)[Symbol.isConcatSpreadable] ?? true;
  // Unlike `slice`, this runs no constructor of a subclass.
  return spreads ? /** @type {any[]} */ ([]).concat(items) : Array.from(items);
}

/**
 * First moves the defined items to the front, since holes and `undefined` go last without being
 * compared. Then sorts those items.
 * @param {any[]} items Is overwritten.
 * @param {Compare} compare
 */
function sortLoop(items, compare) {
  const { length } = items;
  let checked = 0;
  let defined = 0;
  /** @type {MergeSort | undefined} */
  let merging;
  /** The most comparisons in one batch, since the size of a batch was last 1. */
  let provenQuick = 0;
  const levels = levelsFor(length);
  const total = length * (1 + levels);
  return {
    isDone: () => merging?.isDone() ?? false,
    /** @param {number} size */
    visitBatch(size) {
      if (size === 1) provenQuick = 0;
      if (merging) {
        // Batches also grow while items are only checked or copied, which says nothing of `compare`.
        const comparisons = merging.advance(Math.min(size, 2 * provenQuick || 1));
        provenQuick = Math.max(provenQuick, comparisons);
      } else if (checked < length) {
        const end = Math.min(checked + size * CHECKS_A_STEP, length);
        for (; checked < end; checked++) {
          const item = items[checked];
          if (item !== undefined) items[defined++] = item;
        }
      } else {
        merging = new MergeSort(items, defined, compare);
      }
    },
    done: () => (merging ? total - defined * merging.levels + merging.moves : checked),
    total: () => total,
    // An array of bigints refuses `undefined` even for an empty range.
    result: () => (defined < length ? merging?.result.fill(undefined, defined) : merging?.result),
  };
}

/**
 * @param {unknown} items
 * @param {Compare | undefined} compare
 * @param {Job} job
 * @returns {Steps<any>}
 */
function* sortSteps(items, compare, job) {
  let copy = copyOf(items);
  if (!copy) {
    /** @type {unknown[]} */
    const collected = [];
    yield* itemSteps(items, { visit: (item) => void collected.push(item) }, job, undefined);
    copy = collected;
  }
  const loop = sortLoop(copy, compare ?? (isTypedArray(copy) ? compareAsNumbers : compareAsText));
  yield* inBatches(loop, job, createPace(job, SW_MAX_BATCH), job.progress);
  return loop.result();
}

/**
 * Resolves to what `items.toSorted(compare)` would give at the time of the call, and leaves `items`
 * as it is. Any other iterable or stream is read into an array first.
 * @type {{
 *   <A extends TypedArray>(items: A, compare?: (a: A[number], b: A[number]) => number, options?: TaskOptions): Promise<A>,
 *   <T>(items: Items<T>, compare?: (a: T, b: T) => number, options?: TaskOptions): Promise<T[]>,
 * }}
 */
export const sort = (
  /** @type {unknown} */ items,
  /** @type {Compare | undefined} */ compare,
  /** @type {TaskOptions | undefined} */ options,
) =>
  startJob(() => {
    checkItems('sort', items);
    if (compare !== undefined) checkFunction('sort', 'compare', compare);
    return {
      options: readOptions('sort', options),
      name: compare ? nameOf(compare) : 'sort',
      steps: (job) => sortSteps(items, compare, job),
    };
  });
