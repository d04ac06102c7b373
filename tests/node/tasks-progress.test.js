import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drain, host, outcomeOf, tasks, turn, watch } from '../support/virtual-page.js';

const { filter, forEach, forEachRange, map, run, sort } = tasks;
const upTo = (length) => Array.from({ length }, (_, index) => index);
const spendOne = () => host.spend(1);

function* steps(count) {
  for (const step of upTo(count)) {
    spendOne();
    yield step;
  }
}

/** Runs a job to its end, and returns its reports. */
async function reportsOf(start) {
  const reports = [];
  const onProgress = (done, total) => reports.push({ done, total, time: host.time });
  const { value } = await outcomeOf(start({ onProgress }).then(() => [...reports]));
  assert.deepEqual(value, reports, 'no report comes after the promise has settled');
  return reports;
}

/** Each works for about 300 ms. The last column is the expected `total`. */
const JOBS = [
  ['an array', (options) => forEach(upTo(300), spendOne, options), 300],
  ['tiny items', (options) => map(Array(38_400), () => host.spend(1 / 128), options), 38_400],
  ['a Map', (options) => filter(new Map(upTo(300).entries()), spendOne, options), 300],
  [
    'a list like NodeList',
    (options) => forEach({ length: 300, [Symbol.iterator]: [].values }, spendOne, options),
    300,
  ],
  ['an async visitor', (options) => map(upTo(300), async () => spendOne(), options), 300],
  ['two long generator visitors', (options) => forEach([150, 150], steps, options), 2],
  ['a range', (options) => forEachRange(300, (from, to) => host.spend(to - from), options), 300],
  ['an iterator', (options) => forEach(upTo(300).values(), spendOne, options)],
  ['a string', (options) => forEach('😀'.repeat(300), spendOne, options)],
  ['a stream', (options) => forEach(ReadableStream.from(upTo(300)), spendOne, options)],
  ['a generator', (options) => run(steps(300), options)],
];

function assertPaced(reports, start) {
  const gaps = reports.map(({ time }, index) => time - (reports[index - 1]?.time ?? start));
  assert.ok(Math.min(...gaps.slice(1, -1)) >= 16 && Math.max(...gaps) <= 100, `${gaps}`);
  const counts = reports.map(({ done }) => done);
  assert.deepEqual(
    counts,
    counts.toSorted((a, b) => a - b),
  );
}

for (const [name, start, total] of JOBS) {
  test(`${name}: reports come 16 to 100 ms apart, and once at the end`, async () => {
    for (const sliceLength of [5, 1000]) {
      tasks.configure({ sliceLength });
      const began = host.time;
      const reports = await reportsOf(start);
      assertPaced(reports, began);
      assert.deepEqual([...new Set(reports.map((report) => report.total))], [total]);
      assert.equal(reports.at(-1).done, total ?? 300);
      assert.equal(reports.filter((report) => report.done === total).length, total ? 1 : 0);
    }
  });
}

test("a sort's reports give the share of its work that is done", async () => {
  const items = upTo(1000).map((index) => (index % 10 ? (index * 7919) % 1009 : undefined));
  const began = host.time;
  const reports = await reportsOf((options) =>
    sort(items, (a, b) => host.spend(1 / 16) ?? a - b, options),
  );
  assertPaced(reports, began);
  for (const { done, total, time } of reports) {
    assert.ok(Math.abs(done / total - (time - began) / (host.time - began)) < 0.2);
  }
  assert.equal(reports.filter(({ done, total }) => done >= total).length, 1);
  assert.equal(reports.at(-1).done, reports.at(-1).total);
});

test('work before a long wait is reported during the wait, and only once', async () => {
  const silence = () => new Promise((resolve) => host.setTimer(resolve, 1000));
  async function* stalling() {
    yield* upTo(3);
    await silence();
  }
  for (const start of [
    (options) => forEach(stalling(), spendOne, options),
    (options) => run(stalling, options),
    (options) => map(upTo(4), async (item) => item === 3 && silence(), options),
  ]) {
    const began = host.time;
    const reports = await reportsOf(start);
    assert.deepEqual(
      reports
        .filter(({ time }) => time < began + 1000)
        .map(({ done, time }) => [done, time - began]),
      [[3, 16]],
    );
  }
});

test('a listener that throws or aborts during a wait closes the stream', async () => {
  for (const how of ['throw', 'abort']) {
    const controller = new AbortController();
    const cancelled = [];
    const stream = new ReadableStream({
      start: (source) => source.enqueue(1),
      cancel: (reason) => void cancelled.push(reason),
    });
    function onProgress() {
      if (how === 'throw') throw 'stop';
      controller.abort('stop');
    }
    const outcome = await outcomeOf(
      forEach(stream, spendOne, { onProgress, signal: controller.signal }),
    );
    assert.deepEqual([outcome, cancelled], [{ error: 'stop' }, ['stop']]);
  }
});

test('an abort during a wait takes the report that was due off the queue', async () => {
  const controller = new AbortController();
  const stream = new ReadableStream({ start: (source) => source.enqueue(1) });
  const options = { onProgress: assert.fail, signal: controller.signal };
  const outcome = watch(forEach(stream, spendOne, options));
  const began = host.time;
  await drain(began + 10);
  controller.abort('stop');
  const idle = watch(tasks.whenIdle());
  await drain(began + 10);
  assert.deepEqual([outcome, idle], [{ error: 'stop' }, { value: undefined }]);
});

test('a short or empty job reports once', async () => {
  for (const [start, expected] of [
    [(options) => forEach([1, 2], spendOne, options), [2, 2]],
    [(options) => map([], spendOne, options), [0, 0]],
    [(options) => sort([], undefined, options), [0, 0]],
    [(options) => forEachRange(0, spendOne, options), [0, 0]],
    [(options) => run(spendOne, { ...options, delay: 500 }), [0, undefined]],
  ]) {
    const reports = await reportsOf(start);
    assert.deepEqual(
      reports.map(({ done, total }) => [done, total]),
      [expected],
    );
  }
});

test('the total follows an array that grows', async () => {
  const queue = [0];
  const visit = () => spendOne() ?? (queue.length < 100 && queue.push(0, 0));
  const reports = await reportsOf((options) => forEach(queue, visit, options));
  assert.ok(reports[0].total < 101 && reports.every(({ done, total }) => done <= total));
  assert.deepEqual([reports.at(-1).done, reports.at(-1).total], [101, 101]);
});

test('a slow listener counts towards the slice, and leaves the work its time', async () => {
  let calls = 0;
  forEach(upTo(100), spendOne, { onProgress: () => host.spend(30) ?? calls++ });
  assert.ok(Math.max(...(await drain())) <= 35);
  assert.ok(calls <= 100 / 16 + 1);
});

test('nothing is reported after an abort or an error', async () => {
  const controller = new AbortController();
  let calls = 0;
  function* slowToClose() {
    try {
      yield* steps(100);
    } finally {
      yield* steps(100);
    }
  }
  const options = { signal: controller.signal, onProgress: () => calls++ };
  const aborted = watch(run(slowToClose, options));
  await turn();
  controller.abort('stop');
  await drain();
  const failed = await outcomeOf(
    forEach([1], () => Promise.reject('broken'), { ...options, signal: null }),
  );
  assert.deepEqual([aborted, failed, calls], [{ error: 'stop' }, { error: 'broken' }, 0]);
});

test('a listener that throws or aborts stops the job, at the last report too', async () => {
  for (const length of [3, 100]) {
    for (const how of ['throw', 'abort']) {
      const controller = new AbortController();
      const seen = [];
      let visits = 0;
      function onProgress(done) {
        seen.push(done);
        if (how === 'throw') throw 'stop';
        controller.abort('stop');
      }
      const options = { onProgress, signal: controller.signal };
      const outcome = await outcomeOf(forEach(upTo(length), () => spendOne() ?? visits++, options));
      assert.deepEqual([outcome, seen], [{ error: 'stop' }, [visits]]);
    }
  }
});

/** An endless async iterable whose `return` gives the promise that `close` makes. */
const closingBy = (close) => ({
  [Symbol.asyncIterator]: () => ({ next: async () => ({ value: 1 }), return: close }),
});
const failAtSecond = (_, index) => index === 1 && assert.fail('real');

test("nothing is reported while a source closes after a visitor's error", async () => {
  for (const visit of [failAtSecond, async (...args) => failAtSecond(...args)]) {
    const began = host.time;
    const items = closingBy(() => new Promise((resolve) => host.setTimer(resolve, 60)));
    const { error } = await outcomeOf(forEach(items, visit, { onProgress: assert.fail }));
    assert.deepEqual([error.message, host.time - began], ['real', 60]);
  }
});

test('an abort ends the wait for a source that never closes, and the first error counts', async () => {
  const controller = new AbortController();
  const items = closingBy(() => new Promise(() => {}));
  const outcome = await outcomeOf(forEach(items, failAtSecond, { signal: controller.signal }));
  assert.deepEqual(outcome, {});
  controller.abort('stop');
  await drain();
  assert.equal(outcome.error.message, 'real');
});

test("a finally block that the listener's error began runs to its end, despite an abort", async () => {
  for (const from of ['outside', 'inside']) {
    const controller = new AbortController();
    const log = [];
    function* work() {
      try {
        yield* steps(100);
      } finally {
        log.push('closing');
        if (from === 'inside') controller.abort('stop');
        yield* steps(20);
        log.push('closed');
      }
    }
    const onProgress = () => assert.fail('listener');
    const outcome = watch(run(work, { signal: controller.signal, onProgress }));
    while (log.length === 0) await turn();
    controller.abort('stop');
    assert.equal(Math.max(...(await drain())), 5);
    assert.deepEqual([log, outcome.error.message], [['closing', 'closed'], 'listener']);
  }
});
