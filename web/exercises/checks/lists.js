// Makes inputs for the checks. They are the same on every run.

/**
 * Every list of these entries, from the empty one up to the longest.
 * @template Entry
 * @param {Entry[]} entries
 * @param {number} longest
 * @returns {Generator<Entry[]>}
 */
export function* allLists(entries, longest) {
  /** @type {Entry[][]} */
  let lists = [[]];
  yield* lists;
  for (let length = 1; length <= longest; length++) {
    lists = lists.flatMap((list) => entries.map((entry) => [...list, entry]));
    yield* lists;
  }
}

/**
 * `each` lists of every length in a range, picked by a Lehmer generator.
 * @template Entry
 * @param {Entry[]} entries
 * @param {{ shortest: number, longest: number, each: number }} counts
 * @returns {Generator<Entry[]>}
 */
export function* someLists(entries, { shortest, longest, each }) {
  let state = 1;
  function pick() {
    state = (state * 48_271) % 2_147_483_647;
    return entries[state % entries.length];
  }
  for (let length = shortest; length <= longest; length++) {
    for (let count = 0; count < each; count++) yield Array.from({ length }, pick);
  }
}
