import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import { test } from 'node:test';
import { drain, host, outcomeOf, tasks, watch } from '../support/virtual-page.js';

const { find } = tasks;
const upTo = (length) => Array.from({ length }, (_, index) => index);

/** Gives the numbers below 100, and notes whether it was closed early. */
function* counting(state) {
  try {
    yield* upTo(100);
    state.hasEnded = true;
  } finally {
    state.isClosed = !state.hasEnded;
  }
}
const SOURCES = {
  'an iterator': counting,
  async *'an async iterator'(state) {
    yield* counting(state);
  },
  'a ReadableStream': (state) => ReadableStream.from(counting(state)),
  'a stream of Node': (state) => Readable.from(counting(state), { highWaterMark: 1 }),
  'an array': () => upTo(100),
};

const TESTS = [
  (test) => test,
  (test) => async (item, index) => test(item, index),
  (test) =>
    function* (item, index) {
      yield;
      return test(item, index);
    },
];

for (const [name, source] of Object.entries(SOURCES)) {
  test(`${name} is read in slices up to the first match, and then closed`, async () => {
    for (const wrap of TESTS) {
      const [state, seen, reports] = [{}, [], []];
      const passes = wrap((item, index) => host.spend(1) ?? (seen.push(index) && item >= 12 && 1));
      const onProgress = (done) => reports.push(done);
      const outcome = watch(find(source(state), passes, { onProgress }));
      assert.equal(Math.max(...(await drain())), 5);
      assert.deepEqual([outcome, seen, reports], [{ value: 12 }, upTo(13), [13]]);
      assert.equal(state.isClosed, name === 'an array' ? undefined : true);
    }
  });

  test(`${name} gives undefined without a match, and a match in the middle of a batch`, async () => {
    assert.deepEqual(await outcomeOf(find(source({}), () => false)), { value: undefined });
    assert.deepEqual(await outcomeOf(find(source({}), (item) => item > 49)), { value: 50 });
    assert.deepEqual(await outcomeOf(find(source({}), () => true)), { value: 0 });
  });
}

test('as after a break, an error from closing rejects, and the source is closed once', async () => {
  for (const key of [Symbol.iterator, Symbol.asyncIterator]) {
    let closings = 0;
    const iterator = { next: () => ({ value: 1 }), return: () => assert.fail(`${++closings}`) };
    const { error } = await outcomeOf(find({ [key]: () => iterator }, Boolean));
    assert.deepEqual([error.message, closings], ['1', 1]);
  }
});

test('a wrong test is named', async () => {
  await assert.rejects(find([]), /^TypeError: find: test must be a function/);
});
