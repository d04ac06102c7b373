// `sort`, with the engine's `toSorted` as the oracle.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { drain, host, outcomeOf, tasks, turn, watch } from '../support/virtual-page.js';

const { sort } = tasks;
const ascending = (a, b) => a - b;
const shuffled = (length) => Array.from({ length }, (_, index) => (index * 7919) % 10_007);
const costing = (milliseconds, compare) => (a, b) => {
  host.spend(milliseconds);
  return compare(a, b);
};

const holds = (arbitraries, check) =>
  fc.assert(fc.asyncProperty(...arbitraries, check), { seed: 12, numRuns: 150 });

/** By identity, so that stability, holes and the sign of zero all count. */
function assertSameItems(actual, expected) {
  assert.equal(Object.getPrototypeOf(actual), Object.getPrototypeOf(expected));
  assert.deepEqual(Object.keys(actual), Object.keys(expected));
  const first = expected.findIndex((item, index) => !Object.is(item, actual[index]));
  assert.equal(first, -1, `the items at ${first} differ`);
}

async function assertAsToSorted(items, compare, options) {
  const before = items.slice();
  const { value, error } = await outcomeOf(sort(items, compare, options));
  assert.ifError(error);
  assertSameItems(value, items.toSorted(compare));
  assertSameItems(items, before);
}

const withHoles = (item) =>
  fc.oneof(
    fc.array(fc.option(item, { nil: undefined }), { maxLength: 150, size: 'max' }),
    fc.sparseArray(item, { maxLength: 60, size: 'max' }),
  );

/** Each is consistent, since `toSorted` converts a result to a number and takes NaN for 0. */
const COMPARISONS = [
  (a, b) => a.key - b.key,
  (a, b) => b.key - a.key,
  (a, b) => (a.key - b.key) / 1000,
  (a, b) => (a.key - b.key) * Infinity,
  (a, b) => `${a.key - b.key}`,
  (a, b) => ({ valueOf: () => a.key - b.key }),
  (a, b) => a.key - b.key || undefined,
  (a, b) => a.key - b.key || null,
  (a, b) => a.key > b.key || (a.key < b.key && -1),
  () => -0,
];

test('with a comparison it is stable, wherever it is paused, and never compares undefined', () =>
  holds(
    [
      withHoles(fc.integer({ min: 0, max: 9 }).map((key) => ({ key }))),
      fc.constantFrom(...COMPARISONS),
      fc.constantFrom(0, 0.125, 1),
      fc.constantFrom(undefined, 1, 3, 1000),
    ],
    (items, compare, cost, maxBatch) =>
      assertAsToSorted(items, costing(cost, compare), { maxBatch }),
  ));

test('without one it orders by text, in UTF-16 code units', () => {
  const item = fc.oneof(
    fc.integer({ min: -20, max: 120 }),
    fc.string({ unit: 'binary', maxLength: 2 }),
    fc.constantFrom(null, NaN, 0, -0, '0', 10n, true, 'undefined', 'z', '\uffff', '😀', [1, 2], {}),
    fc.nat(9).map((digit) => ({ toString: () => `${digit}`, valueOf: () => -digit })),
  );
  return holds([withHoles(item)], (items) => assertAsToSorted(items));
});

test('a typed array is ordered by number, and gives an array of its type', () => {
  const float = fc.oneof(fc.float(), fc.constantFrom(NaN, 0, -0, Infinity, -Infinity));
  const typed = fc.oneof(
    fc.array(float, { size: 'medium' }).map((items) => Float64Array.from(items)),
    fc.int8Array(),
    fc.uint8ClampedArray(),
    fc.uint32Array(),
    fc.bigInt64Array(),
    fc.bigUint64Array(),
  );
  const bySign = (a, b) => (a > 0) - (b > 0);
  return holds([typed, fc.constantFrom(undefined, bySign)], assertAsToSorted);
});

test('long inputs in any order', async () => {
  const mixed = shuffled(5003);
  const sorted = mixed.toSorted(ascending);
  for (const items of [mixed, sorted, sorted.toReversed(), [...sorted, ...sorted, 0]]) {
    await assertAsToSorted(items, costing(0.01, ascending));
  }
});

test('subclasses, views, proxies and other odd arrays', async () => {
  class Rows extends Array {}
  for (const items of [
    Rows.of(3, 1, 2),
    Buffer.from([30, 4, 200]),
    Int16Array.of(9, 8, 7, 6).subarray(1, 3),
    Object.freeze([2, 1]),
    new Proxy([2, 1], {}),
    [[2], [1, [0]]],
    Object.assign([2, 1], { [Symbol.isConcatSpreadable]: false }),
    Object.assign([2, 1], { *[Symbol.iterator]() {} }),
    [Symbol('alone'), undefined],
    [Promise.resolve(), Promise.resolve()],
  ]) {
    await assertAsToSorted(items);
  }
});

test('it fails where toSorted fails', async () => {
  const detached = new Uint8Array(4);
  structuredClone(detached, { transfer: [detached.buffer] });
  for (const [items, compare] of [
    [[Symbol(), 'a']],
    [[Object.create(null), 'a']],
    [[2n, 1n], ascending],
    [BigInt64Array.of(2n, 1n), ascending],
    [[2, 1], () => Symbol()],
    [detached],
  ]) {
    assert.throws(() => items.toSorted(compare), TypeError);
    assert.ok((await outcomeOf(sort(items, compare))).error instanceof TypeError);
  }
});

test('an inconsistent comparison loses no item', () =>
  holds([fc.nat(200), fc.infiniteStream(fc.integer({ min: -1, max: 1 }))], async (length, any) => {
    const items = shuffled(length);
    const { value } = await outcomeOf(sort(items, () => any.next().value));
    assert.deepEqual(value.sort(ascending), items.sort(ascending));
  }));

test('it sorts the array as it was at the call', async () => {
  const items = [3, 1, 2];
  const sorting = sort(items, undefined, { delay: 10 });
  items.fill(0).push(9);
  assert.deepEqual(await outcomeOf(sorting), { value: [1, 2, 3] });
});

test('iterables and streams are read, and sorted as arrays', async () => {
  const numbers = [10, undefined, 9, 1];
  const stream = () => ReadableStream.from(numbers);
  for (const items of [new Set(numbers), numbers.values(), stream(), stream().values()]) {
    assert.deepEqual(await outcomeOf(sort(items)), { value: [1, 10, 9, undefined] });
  }
});

test('a slice overruns by one comparison at most, however slow, in any order of input', async () => {
  const mixed = shuffled(1100);
  const sorted = mixed.toSorted(ascending);
  const blocks = sorted.map((_, index) => sorted[index ^ 511] ?? 0);
  for (const items of [mixed.slice(0, 600), sorted, blocks, [...Array(2000), ...shuffled(40)]]) {
    for (const cost of [1, 20]) {
      sort(items, costing(cost, ascending));
      assert.equal(Math.max(...(await drain())), Math.max(5, cost));
    }
  }
});

test('an error or an abort stops it, and leaves the input untouched', async () => {
  const items = shuffled(500);
  const reason = new Error('stop');
  for (const stopAt of [1, 40, 2000]) {
    for (const how of ['throw', 'abort']) {
      const controller = new AbortController();
      let calls = 0;
      const compare = costing(1, (a, b) => {
        if (++calls === stopAt && how === 'throw') throw reason;
        if (calls === stopAt) controller.abort(reason);
        return a - b;
      });
      const outcome = await outcomeOf(sort(items, compare, { signal: controller.signal }));
      assert.deepEqual([outcome, calls], [{ error: reason }, stopAt]);
    }
  }

  const controller = new AbortController();
  const outcome = watch(sort(items, costing(1, ascending), { signal: controller.signal }));
  await turn();
  controller.abort(reason);
  assert.deepEqual([Math.max(0, ...(await drain())), outcome], [0, { error: reason }]);
  assert.deepEqual(items, shuffled(500));
});
