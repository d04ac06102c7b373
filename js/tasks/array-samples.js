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

/**
 * Equal values can stand anywhere by chance, so each test asks for much. The array is searched only
 * after a whole run has changed.
 * @param {any} items
 * @param {number} length When the samples were taken.
 * @param {Sample[]} samples
 */
function haveMoved(items, length, samples) {
  const changed = samples.filter(([index, item]) => !Object.is(items[index], item));
  const distinct = new Set(changed.map(([, item]) => item)).size;
  if (distinct < Math.min(RUN, Math.max(2, length - 1))) return false;
  /** From the first change on. @param {(index: number) => number} move */
  const movedBy = (move) =>
    samples.slice(samples.indexOf(changed[0])).every(([index, item]) => {
      const to = move(index);
      return to < 0 || to >= items.length || Object.is(items[to], item);
    });

  // An insertion, or a reversal.
  if (movedBy((index) => index + items.length - length)) return true;
  if (movedBy((index) => length - 1 - index)) return true;

  const [from, witness] = changed[changed.length >> 1];
  const to = onlyIndexOf(items, witness);
  if (to < 0) return false;
  if (Object(witness) === witness) return true;
  if (changed.length <= samples.length - RUN) return false;
  // A sort. Or a shift with a push, which on evenly spaced numbers is the same as an addition.
  if (changed.every(([, item]) => onlyIndexOf(items, item) >= 0)) return true;
  const [[firstIndex, first]] = changed;
  const isAddition =
    typeof witness === 'number' && items[from] - witness === items[firstIndex] - Number(first);
  return !isAddition && movedBy((index) => index + to - from);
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
  /** @param {number} sample */
  const indexOf = (sample) =>
    Math.max(0, Math.min(starts[Math.floor(sample / RUN)] + (sample % RUN), length - 1));
  const values = new Array(starts.length * RUN);
  for (let sample = 0; sample < values.length; sample++) values[sample] = items[indexOf(sample)];

  return () => {
    if (items.length < length) throw spoiledError(items, length);
    if (values.every((value, sample) => Object.is(items[indexOf(sample)], value))) return;
    // Runs may overlap.
    const samples = Array.from(new Map(values.map((value, sample) => [indexOf(sample), value])));
    samples.sort(([a], [b]) => a - b);
    if (haveMoved(items, length, samples)) throw spoiledError(items, length);
  };
}
