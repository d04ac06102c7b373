// A stable merge sort that can stop after any comparison.
//
// Two sorted runs of `width` items are merged into one run in the other of two arrays. Each run is
// merged as soon as its neighbour is ready, while its items are still in the processor's cache.

/** Below this, asking whether two runs are in order already costs more than it saves. */
const CHECKED_WIDTH = 8;

/** How many items are copied, without a comparison, for one unit of the budget. */
const COPIES_A_STEP = 64;

/** How often each item is moved. @param {number} length */
export const levelsFor = (length) => (length < 2 ? 0 : 32 - Math.clz32(length - 1));

export class MergeSort {
  /**
   * @param {any[]} items Is overwritten. A typed array will do.
   * @param {number} length How many of the items to sort.
   * @param {(a: any, b: any) => number} compare
   */
  constructor(items, length, compare) {
    this.length = length;
    this.compare = compare;
    this.arrays = [items, items.slice()];
    this.levels = levelsFor(length);
    this.moves = 0;
    this.comparisons = 0;
    /** The merge under way reads `arrays[level % 2]`, from `left` to `middle` and `right` to `end`. */
    this.level = 0;
    this.start = 0;
    this.left = 0;
    this.middle = 0;
    this.right = 0;
    this.end = 0;
    this.out = 0;
    this.mayBeInOrder = false;
    this.beginMerge(0, 0);
  }

  get result() {
    return this.arrays[this.levels % 2];
  }

  isDone() {
    return this.level === this.levels;
  }

  /** @param {number} level @param {number} start */
  beginMerge(level, start) {
    const width = 1 << level;
    this.level = level;
    this.start = this.left = this.out = start;
    this.middle = this.right = Math.min(start + width, this.length);
    this.end = Math.min(this.middle + width, this.length);
    this.mayBeInOrder = width >= CHECKED_WIDTH && this.middle < this.end;
  }

  /** A run waits for the one to its right, if that is its partner. */
  beginNextMerge() {
    const width = 2 << this.level;
    if (this.start & width) this.beginMerge(this.level + 1, this.start - width);
    else if (this.end === this.length) this.beginMerge(this.level + 1, this.start);
    else this.beginMerge(0, this.end);
  }

  /**
   * @param {number} budget The most comparisons to make.
   * @returns {number} How many it made.
   */
  advance(budget) {
    this.comparisons = 0;
    let left = budget;
    while (left > 0 && !this.isDone()) {
      left = this.merge(left);
      if (this.out === this.end) this.beginNextMerge();
    }
    return this.comparisons;
  }

  /** @param {number} budget @returns {number} What is left of it. */
  merge(budget) {
    const { compare, middle, end } = this;
    const from = this.arrays[this.level & 1];
    const to = this.arrays[1 - (this.level & 1)];
    if (this.mayBeInOrder) {
      this.mayBeInOrder = false;
      // Then the two are one run, which is only copied.
      if (!(+compare(from[middle - 1], from[middle]) > 0)) this.middle = this.right = end;
      this.comparisons++;
      return budget - 1;
    }

    let { left, right, out } = this;
    const stop = Math.min(out + budget, end);
    while (out < stop && left < middle && right < end) {
      const a = from[left];
      const b = from[right];
      // The plus converts the result as `toSorted` does.
      if (+compare(a, b) > 0) {
        to[out++] = b;
        right++;
      } else {
        to[out++] = a;
        left++;
      }
    }
    const spent = out - this.out;
    if (left === middle || right === end) {
      // Copies cost the same whatever the comparison does, and far less.
      const copyStop = Math.min(out + COPIES_A_STEP, end);
      while (out < copyStop) to[out++] = left < middle ? from[left++] : from[right++];
    }
    this.comparisons += spent;
    this.moves += out - this.out;
    this.left = left;
    this.right = right;
    this.out = out;
    return budget - Math.max(spent, 1);
  }
}
