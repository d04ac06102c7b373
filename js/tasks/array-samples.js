// Notices that other code has moved an array's items while a job was not running. Going on by index
// would then skip or repeat items. Items that are replaced in place or pushed do no such harm.

/** Neighbours that are sampled together. One changed item says little, and a whole run says more. */
const RUN = 4;

/** @typedef {[index: number, item: unknown]} Sample */

/**
 * @param {any} items
 * @param {unknown} item
 * @returns {number} -1 unless the item stands at exactly one index.
 */
function onlyIndexOf(items, item) {
  const indexOf = items.indexOf ?? Array.prototype.indexOf;
  const index = indexOf.call(items, item);
  return index >= 0 && indexOf.call(items, item, index + 1) < 0 ? index : -1;
}

/** @type {(items: any, samples: Sample[], move: (index: number) => number) => boolean} */
const standAt = (items, samples, move) =>
  samples.every(([index, item]) => Object.is(items[move(index)], item));

/**
 * Whether a run of changed samples is now elsewhere. An object is known by its identity. Equal
 * values can stand anywhere by chance, so those must all have slid the same way.
 * @param {any} items
 * @param {Sample[]} run
 */
function hasSlid(items, run) {
  const [[from, first]] = run;
  const to = onlyIndexOf(items, first);
  if (to < 0 || Object(first) === first) return to >= 0;
  if (run.length < RUN || !standAt(items, run, (index) => index + to - from)) return false;
  // Adding to evenly spaced numbers looks the same.
  const [added, ...others] = run.map(([index, item]) => Number(items[index]) - Number(item));
  return !others.every((each) => Math.abs(each - added) <= Math.abs(added) / 1000);
}

/**
 * @param {any} items
 * @param {number} length When the samples were taken.
 * @param {Sample[]} samples
 */
function haveMoved(items, length, samples) {
  const changed = samples.filter(([index, item]) => !Object.is(items[index], item));
  const distinct = new Set(changed.map(([, item]) => item)).size;
  // Searching a long array for one replaced item would add a cost for each item of an async loop.
  if (distinct < (length > samples.length ? RUN : 2)) return false;
  for (let start = 0; start < changed.length; start += RUN) {
    if (hasSlid(items, changed.slice(start, start + RUN))) return true;
  }
  if (distinct < RUN) return false;

  const fromFirstChange = samples.slice(samples.indexOf(changed[0]));
  const isInsertion = standAt(items, fromFirstChange, (index) => index + items.length - length);
  const isReversal = standAt(items, samples, (index) => length - 1 - index);
  if (isInsertion || isReversal) return true;
  // After a sort, nearly every item is somewhere else.
  const nearlyAll = changed.length > samples.length - RUN;
  return nearlyAll && changed.every(([, item]) => onlyIndexOf(items, item) >= 0);
}

/**
 * @param {any} items
 * @param {number} length When the samples were taken.
 */
function spoiledError(items, length) {
  // A typed array whose buffer was detached looks empty. This throws then, as `for...of` does.
  items.values?.();
  const shrank = items.length < length;
  const change = shrank ? `shrank from ${length} to ${items.length} items` : 'had its items moved';
  return new Error(
    `The array ${change} while the job was paused, so items would be skipped or repeated; pass a copy`,
  );
}

/**
 * Samples the start, the end, two places between them, and the place that the job has reached.
 * @param {ArrayLike<unknown>} items
 * @param {number} next The index that the job visits next.
 * @returns {() => void} Throws if the array has shrunk since, or sampled items have moved.
 */
export function sampleArray(items, next) {
  const { length } = items;
  const third = Math.floor(length / 3);
  const starts = [0, third, 2 * third, length - RUN, next - RUN / 2];
  // Plain loops and flat lists, since an async visitor makes the job wait at every item.
  const indexes = new Array(starts.length * RUN);
  const values = new Array(indexes.length);
  for (let run = 0, at = 0; run < starts.length; run++) {
    for (let index = starts[run]; index < starts[run] + RUN; index++, at++) {
      indexes[at] = index < 0 || index >= length ? 0 : index;
      values[at] = items[indexes[at]];
    }
  }

  return () => {
    if (next >= length && items.length <= length) return;
    if (items.length < length) throw spoiledError(items, length);
    let same = 0;
    while (same < values.length && Object.is(items[indexes[same]], values[same])) same++;
    if (same === values.length) return;
    // Runs may overlap.
    const samples = Array.from(new Map(values.map((value, at) => [indexes[at], value])));
    samples.sort(([a], [b]) => a - b);
    if (haveMoved(items, length, samples)) throw spoiledError(items, length);
  };
}
