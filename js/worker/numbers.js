// Numbers objects from 1, in the order in which they are met.

/** A Map grows in one step, which takes a slice or two at this size. So several Maps share the work. */
const MAP_SIZE = 2 ** 18;

export class Numbers {
  constructor() {
    /** @type {Map<object, number>[]} */
    this.maps = [new Map()];
    this.count = 0;
  }

  /** @param {object} object @returns {number} 0 if it has none. */
  get(object) {
    for (let index = 0; index < this.maps.length; index++) {
      const number = this.maps[index].get(object);
      if (number) return number;
    }
    return 0;
  }

  /** @param {object} object */
  add(object) {
    const { maps } = this;
    // Each Map adds to every look-up, so a huge value gets larger ones.
    if (maps[maps.length - 1].size >= Math.max(MAP_SIZE, this.count / 4)) maps.push(new Map());
    maps[maps.length - 1].set(object, ++this.count);
    return this.count;
  }
}
