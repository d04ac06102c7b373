// A binary heap from which any item can be removed.

/** @template {{ rank: number, order: number, index: number }} T The heap sets `index`. */
export class Heap {
  constructor() {
    /** The first has the least rank, and among those the least order. @type {T[]} */
    this.items = [];
  }

  /** @param {T} item */
  add(item) {
    item.index = this.items.push(item) - 1;
    this.settle(item);
  }

  /** @param {T} item */
  has(item) {
    return this.items[item.index] === item;
  }

  /** Does nothing if the item is not in the heap. @param {T} item */
  remove(item) {
    if (!this.has(item)) return;
    const last = this.items[this.items.length - 1];
    this.swap(item, last);
    this.items.pop();
    if (last !== item) this.settle(last);
  }

  /** Moves an item up or down to where it belongs. @param {T} item */
  settle(item) {
    const { items } = this;
    while (item.index > 0 && this.precedes(item, items[(item.index - 1) >> 1])) {
      this.swap(item, items[(item.index - 1) >> 1]);
    }
    while (2 * item.index + 1 < items.length) {
      const left = items[2 * item.index + 1];
      const right = items[2 * item.index + 2];
      const child = right && this.precedes(right, left) ? right : left;
      if (!this.precedes(child, item)) return;
      this.swap(item, child);
    }
  }

  /** @param {T} a @param {T} b */
  precedes(a, b) {
    return (a.rank - b.rank || a.order - b.order) < 0;
  }

  /** @param {T} a @param {T} b */
  swap(a, b) {
    const { index } = a;
    a.index = b.index;
    b.index = index;
    this.items[a.index] = a;
    this.items[b.index] = b;
  }
}
