// `map` and `filter`, and the loops over async iterables and streams.
import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import { test } from 'node:test';
import {
  drain,
  host,
  microtasks,
  outcomeOf,
  scheduler,
  tasks,
  watch,
} from '../support/virtual-page.js';

const { filter, forEach, map, sort } = tasks;
const upTo = (length) => Array.from({ length }, (_, index) => index);
const reason = new Error('stop');

async function* later(items) {
  yield* items;
}

const SPELLINGS = {
  'an array': (items) => items,
  'a typed array': (items) => Int32Array.from(items),
  'a Set': (items) => new Set(items),
  'an iterator': (items) => items.values(),
  'an async generator': later,
  'a ReadableStream': (items) => ReadableStream.from(items),
  'a stream that only has a reader': (items) =>
    Object.assign(ReadableStream.from(items), { [Symbol.asyncIterator]: undefined }),
  'a stream of Node': (items) => Readable.from(items),
};

/** The ways for a visitor to give a value, each after 1 ms of work. */
const VISITORS = [
  (work) => (item, index) => {
    host.spend(1);
    return work(item, index);
  },
  (work) => async (item, index) => {
    await null;
    host.spend(1);
    return work(item, index);
  },
  (work) =>
    function* (item, index) {
      yield;
      host.spend(1);
      return work(item, index);
    },
];

for (const [name, spell] of Object.entries(SPELLINGS)) {
  test(`map and filter take ${name}, in slices, with any kind of visitor`, async () => {
    const items = upTo(40).reverse();
    const pair = (item, index) => [item, index];
    const some = (item, index) => item % 3 && index % 2;
    for (const visitor of VISITORS) {
      const outcomes = [map(spell(items), visitor(pair)), filter(spell(items), visitor(some))];
      const [mapped, filtered] = outcomes.map(watch);
      assert.ok(Math.max(...(await drain())) <= 6);
      assert.deepEqual(mapped, { value: items.map(pair) });
      assert.deepEqual(filtered, { value: items.filter(some) });
    }
    assert.deepEqual(await outcomeOf(map(spell([]), pair)), { value: [] });
  });
}

test('holes are undefined, items added on the way count, and the result is a new array', async () => {
  assert.deepEqual((await outcomeOf(filter(Array(2), () => true))).value, [undefined, undefined]);
  const growing = [1];
  const { value } = await outcomeOf(filter(growing, (item) => item > 2 || growing.push(item + 1)));
  assert.deepEqual(value, [1, 2, 3]);
  assert.notEqual(value, growing);
});

test('filter keeps the item that it tested, though the test replaced it', async () => {
  for (const visitor of VISITORS) {
    const items = ['a', 'b'];
    const replace = visitor((_, index) => items.fill('gone', index, index + 1));
    assert.deepEqual(await outcomeOf(filter(items, replace)), { value: ['a', 'b'] });
  }
});

test("a visitor runs at the job's priority, also after a wait for the source", async () => {
  const priorities = map(later(upTo(3)), scheduler.unstable_getCurrentPriorityLevel, {
    priority: 'low',
  });
  assert.deepEqual(await outcomeOf(priorities), { value: [4, 4, 4] });
});

test('a source that is slow to make its items is sliced too', async () => {
  async function* slow() {
    for (const item of upTo(50)) {
      host.spend(1);
      yield item;
    }
  }
  const outcome = watch(map(slow(), (item) => item));
  assert.equal(Math.max(...(await drain())), 5);
  assert.deepEqual(outcome, { value: upTo(50) });
});

/** Each gives two items and then waits for ever. */
const SOURCES = {
  'a ReadableStream'() {
    let closed = false;
    const items = new ReadableStream({
      start: (stream) => upTo(2).map((item) => stream.enqueue(item)),
      cancel(why) {
        closed = why === reason;
      },
    });
    return { items, isClosed: () => closed && !items.locked };
  },
  'a stream of Node'() {
    const items = new Readable({ objectMode: true, read() {} });
    for (const item of upTo(2)) items.push(item);
    return { items, isClosed: () => items.destroyed };
  },
  'an async iterator'() {
    let [given, returns] = [0, 0];
    const iterator = {
      next: () => (given < 2 ? { value: given++ } : new Promise(() => {})),
      return: () => Promise.reject(new Error(`closing fails, time ${++returns}`)),
    };
    return { items: { [Symbol.asyncIterator]: () => iterator }, isClosed: () => returns === 1 };
  },
};

const fail = () => {
  throw reason;
};

const STOPS = {
  'the visitor throws': (items) => forEach(items, fail),
  'the visitor rejects': (items) => map(items, async () => fail()),
  'the visitor aborts': (items, signal, abort) => filter(items, abort, { signal }),
  'onProgress throws': (items) => forEach(items, () => host.spend(20), { onProgress: fail }),
  'the signal was aborted before'(items, signal, abort) {
    abort();
    return forEach(items, assert.fail, { signal });
  },
  'it is aborted while delayed'(items, signal, abort) {
    host.setTimer(abort, 5);
    return forEach(items, assert.fail, { signal, delay: 10 });
  },
  'it is aborted while the source is silent'(items, signal, abort) {
    host.setTimer(abort, 5);
    return sort(items, undefined, { signal });
  },
  'it is aborted while the visitor waits'(items, signal, abort) {
    host.setTimer(abort, 5);
    return forEach(items, () => new Promise(() => {}), { signal });
  },
};

for (const [name, makeSource] of Object.entries(SOURCES)) {
  test(`${name} is closed on every error and abort`, async () => {
    for (const [when, start] of Object.entries(STOPS)) {
      const { items, isClosed } = makeSource();
      const controller = new AbortController();
      const outcome = await outcomeOf(
        start(items, controller.signal, () => controller.abort(reason)),
      );
      assert.deepEqual([outcome, isClosed()], [{ error: reason }, true], when);
    }
  });
}

test("after a visitor's error, an async generator has cleaned up by the rejection", async () => {
  const log = [];
  async function* rows() {
    try {
      yield 1;
    } finally {
      await microtasks();
      log.push('closed');
    }
  }
  const rejected = forEach(rows(), fail).catch(() => log.push('rejected'));
  await drain();
  await rejected;
  assert.deepEqual(log, ['closed', 'rejected']);
});

test('a source that ends or fails is released, and not closed', async () => {
  const ended = ReadableStream.from([1]);
  const failed = new ReadableStream({ pull: (stream) => stream.error(reason) });
  assert.deepEqual(await outcomeOf(map(ended, String)), { value: ['1'] });
  assert.deepEqual(await outcomeOf(map(failed, String)), { error: reason });
  assert.deepEqual([ended.locked, failed.locked], [false, false]);

  let returns = 0;
  for (const next of [fail, async () => fail(), async () => 'no object']) {
    const items = { [Symbol.asyncIterator]: () => ({ next, return: () => returns++ }) };
    assert.match((await outcomeOf(map(items, String))).error.message, /^stop|is not an object/);
  }
  assert.equal(returns, 0);
});

test('a stream of Node that fails before the first turn rejects, and crashes nothing', async () => {
  const missingFile = new Readable({ construct: (done) => done(reason), read() {} });
  assert.deepEqual(await outcomeOf(forEach(missingFile, assert.fail)), { error: reason });
});

test('a locked stream rejects, and a wrong argument leaves a stream as it was', async () => {
  const stream = ReadableStream.from([1]);
  await assert.rejects(map(stream, String, { priority: 'high' }), /options\.priority/);
  const first = map(stream, String);
  await assert.rejects(map(stream, String), { name: 'TypeError', message: /locked/ });
  assert.deepEqual(await outcomeOf(first), { value: ['1'] });
});

test('a stream is read no faster than it is visited', async () => {
  let pulled = 0;
  const stream = new ReadableStream(
    { pull: (source) => (pulled < 30 ? source.enqueue(++pulled) : source.close()) },
    { highWaterMark: 0 },
  );
  const ahead = VISITORS[1]((item) => pulled - item);
  assert.deepEqual(await outcomeOf(map(stream, ahead)), { value: Array(30).fill(0) });
});
