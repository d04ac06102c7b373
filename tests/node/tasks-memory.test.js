// A job that has settled holds nothing, whatever outlives it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { drain, host, microtasks, tasks, watch } from '../support/virtual-page.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const { forEach, JobController, latest, map, run } = tasks;
const never = new Promise(() => {});
const wait = () => never;
const same = (item) => item;
const ignore = () => {};

/** Starts work on new items, lets `end` end it, and tells whether the items are gone then. */
async function isFreed(start, end = ignore) {
  const items = new WeakRef([{}]);
  const item = new WeakRef(items.deref()[0]);
  start(items.deref()).catch(ignore);
  await drain();
  end();
  await drain();
  await microtasks();
  collectGarbage();
  return items.deref() === undefined && item.deref() === undefined;
}

test('a job that still awaits is kept', async () => {
  assert.equal(await isFreed((items) => forEach(items, wait)), false);
});

test('a signal that lives on keeps no job, not even its first', async () => {
  for (const { signal } of [new AbortController(), new JobController()]) {
    assert.ok(await isFreed((items) => map(items, same, { signal, onProgress: ignore })));
    assert.equal(signal.aborted, false);
  }
});

const silent = { [Symbol.asyncIterator]: () => ({ next: wait, return: wait }) };
const WAITS = {
  "a visitor's promise": (items, options) => map(items, wait, options),
  "a function's promise": (items, options) => run(() => items && never, options),
  'a call among others': (items, options) => map(items, wait, { ...options, concurrency: 2 }),
  'a source': (items, options) => forEach(silent, () => items, options),
};

for (const [name, start] of Object.entries(WAITS)) {
  test(`${name} that stays pending keeps no aborted job`, async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: ignore };
    const abort = () => controller.abort('stop');
    assert.ok(await isFreed((items) => start(items, options), abort));
  });
}

test("latest keeps neither a call's arguments nor its result", async () => {
  for (const finish of [false, true]) {
    const [quick, stuck] = [(_, items) => items, wait].map((work) => latest(work, { finish }));
    assert.ok(await isFreed(quick));
    assert.ok(await isFreed(stuck, stuck.abort));
    assert.deepEqual(await quick('alive'), 'alive');
  }
});

test('20,000 jobs that end, fail and are aborted leave the heap as it was', async () => {
  const { signal } = new JobController();
  const fail = () => {
    throw 'broken';
  };
  async function heapAfter(rounds) {
    for (let round = 0; round < rounds; round++) {
      const controller = new AbortController();
      for (let job = 0; job < 500; job++) {
        watch(map([job], same, { signal }));
        watch(run(fail, { signal }));
        watch(run(same, { signal: controller.signal, delay: 1e6 }));
        watch(forEach([job], job % 10 ? same : wait, { signal: controller.signal }));
      }
      await drain(host.time);
      controller.abort('stop');
    }
    // The test runner forgets a promise only in a turn after it was collected.
    collectGarbage();
    await drain();
    await microtasks();
    collectGarbage();
    return process.memoryUsage().heapUsed;
  }
  const before = await heapAfter(1);
  const growth = (await heapAfter(10)) - before;
  assert.ok(growth < 2e6, `${growth} bytes`);
});
