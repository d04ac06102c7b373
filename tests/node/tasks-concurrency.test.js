// The options `concurrency` and `size`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { drain, host, outcomeOf, scheduler, tasks, watch } from '../support/virtual-page.js';

const { filter, find, forEach, forEachRange, lines, map } = tasks;
const upTo = (length) => Array.from({ length }, (_, index) => index);
const sleep = (ms) => new Promise((resolve) => host.setTimer(resolve, ms));
const never = new Promise(() => {});
const reason = new Error('stop');

async function* later(items) {
  yield* items;
}

/** A stream that has these chunks and then stays silent. */
function stalled(chunks, cancel) {
  const start = (stream) => chunks.forEach((chunk) => void stream.enqueue(chunk));
  return new ReadableStream({ start, cancel });
}

const SPELLINGS = [
  (items) => items,
  (items) => items.values(),
  later,
  (items) => lines(items.map((item) => `${item}\n`).join('')),
];

test('each loop gives what the array method gives, with as many calls at once as allowed', () => {
  const call = fc.record({ ms: fc.nat(9), kind: fc.nat(3), passes: fc.boolean() });
  const cases = [fc.array(call), fc.integer({ min: 1, max: 5 }), fc.constantFrom(...SPELLINGS)];
  const property = fc.asyncProperty(...cases, async (calls, concurrency, spell) => {
    const items = upTo(calls.length).map((index) => `item ${index}`);
    const answer = (item, index) => calls[index].passes && item + index;
    for (const [name, loop] of Object.entries({ forEach, map, filter, find })) {
      const started = [];
      let [running, most] = [0, 0];
      function visit(item, index) {
        started.push(index);
        const { ms, kind } = calls[index];
        if (kind === 0) return answer(item, index);
        most = Math.max(most, ++running);
        const wait = sleep(1 + ms).then(() => running--);
        if (kind === 1) return wait.then(() => answer(item, index));
        if (kind === 2) {
          return (function* () {
            yield wait;
            return answer(item, index);
          })();
        }
        return (async function* () {
          yield wait;
          return answer(item, index);
        })();
      }
      const outcome = await outcomeOf(loop(spell(items), visit, { concurrency }));
      assert.deepEqual(outcome, { value: items[name](answer) });
      assert.deepEqual(started, upTo(name === 'find' ? started.length : items.length));
      const allowed = Math.min(concurrency, calls.filter(({ kind }) => kind > 0).length);
      assert.ok(name === 'find' ? most <= allowed : most === allowed, `${most} at once`);
    }
  });
  return fc.assert(property, { seed: 31, numRuns: 80 });
});

test('a slow call holds one place, and a source is read only as there is room', async () => {
  const start = host.time;
  const reads = [];
  function* source() {
    for (const ms of [100, 10, 10, 10]) {
      reads.push(host.time - start);
      yield ms;
    }
  }
  assert.deepEqual(await outcomeOf(forEach(source(), sleep, { concurrency: 2 })), {
    value: undefined,
  });
  assert.deepEqual([reads, host.time - start], [[0, 0, 10, 20], 100]);
});

test('items that a call adds are visited, as by a crawler', async () => {
  for (const pages of [[1], new Set([1])]) {
    async function crawl(page) {
      await sleep(10);
      if (page < 8)
        for (const link of [2 * page, 2 * page + 1]) (pages.push ?? pages.add).call(pages, link);
      return page;
    }
    const start = host.time;
    const { value } = await outcomeOf(map(pages, crawl, { concurrency: 8 }));
    assert.deepEqual([value, host.time - start], [upTo(16).slice(1), 40]);
  }
});

const ENDINGS = {
  'a rejection': () => sleep(5).then(() => Promise.reject(reason)),
  'a throw': () => {
    throw reason;
  },
  'an abort': (controller) => sleep(5).then(() => controller.abort(reason)),
};

for (const [name, end] of Object.entries(ENDINGS)) {
  test(`${name} aborts the calls, starts no more and closes the source`, async () => {
    // With three chunks the loop waits for the source, and with ten for room.
    for (const [length, concurrency] of [
      [3, 4],
      [10, 3],
    ]) {
      const controller = new AbortController();
      const log = [];
      function* cleansUp() {
        try {
          yield never;
        } finally {
          log.push('cleaned');
        }
      }
      const failsLater = (signal) =>
        new Promise((_, reject) => signal.addEventListener('abort', () => reject('later')));
      const signals = [];
      function visit(_, index, { signal }) {
        signals.push(signal);
        return [() => failsLater(signal), cleansUp, () => end(controller)][index]();
      }
      const source = stalled(upTo(length), (why) => log.push(why));
      const options = { concurrency, signal: controller.signal };
      assert.deepEqual(await outcomeOf(map(source, visit, options)), { error: reason });
      assert.deepEqual(
        signals.map((signal) => signal.reason),
        [reason, reason, reason],
      );
      assert.ok(log.includes(reason) && !source.locked);
      // After a throw, the generator has not begun.
      assert.equal(log.includes('cleaned'), name !== 'a throw');
    }
  });
}

test('a source that fails aborts the calls, and a loop that succeeds does not', async () => {
  let signal;
  function visit(_item, _index, context) {
    ({ signal } = context);
    return sleep(5);
  }
  const { error } = await outcomeOf(forEach(lines(later(['a\n', 1])), visit, { concurrency: 2 }));
  assert.match(error.message, /each chunk/);
  assert.equal(signal.reason, error);
  await outcomeOf(forEach([1], visit, { concurrency: 2 }));
  assert.equal(signal.aborted, false);
});

test('find waits for earlier calls, but neither for later calls nor for the source', async (t) => {
  const answers = [
    () => sleep(30).then(() => false),
    () => sleep(20).then(() => true),
    () => sleep(10).then(() => true),
    () => sleep(15).then(() => Promise.reject(reason)),
    () => never,
  ];
  for (const concurrency of [5, 6]) {
    const [cancel, onProgress] = [t.mock.fn(), t.mock.fn()];
    const start = host.time;
    let signal;
    function passes(item, _, context) {
      ({ signal } = context);
      return answers[item]();
    }
    const found = find(stalled(upTo(5), cancel), passes, { concurrency, onProgress });
    assert.deepEqual(await outcomeOf(found.then((item) => [item, host.time - start])), {
      value: [1, 30],
    });
    assert.deepEqual([signal.reason.name, cancel.mock.callCount()], ['AbortError', 1]);
    assert.deepEqual(onProgress.mock.calls.at(-1).arguments, [3, undefined]);
  }
});

test('progress counts the calls that have ended, also while the source is silent', async () => {
  const reports = [];
  const options = { concurrency: 4, onProgress: (...report) => reports.push(report.join('/')) };
  await outcomeOf(forEach([300, 100, 200], sleep, options));
  assert.deepEqual(reports.splice(0), ['1/3', '2/3', '3/3']);
  watch(forEach(stalled([300, 100]), sleep, options));
  await drain();
  assert.deepEqual(reports.splice(0), ['1/', '2/']);
  await outcomeOf(forEach(lines('300\n100\n'), (ms) => sleep(Number(ms)), options));
  assert.equal(reports.at(-1), '8/8');
});

test('the total stays at or above done when calls delete their items from a Set', async () => {
  const reports = [];
  const waiting = new Set([100, 200, 300]);
  const options = { concurrency: 3, onProgress: (...report) => reports.push(report.join('/')) };
  await outcomeOf(forEach(waiting, (ms) => sleep(ms).then(() => waiting.delete(ms)), options));
  assert.deepEqual(reports, ['1/3', '2/3', '3/3']);
});

test("generators that overlap are sliced, at the job's priority", async () => {
  const levels = new Set();
  function* work() {
    for (let step = 0; step < 20; step++) {
      levels.add(scheduler.unstable_getCurrentPriorityLevel());
      host.spend(1);
      yield;
    }
    return 'done';
  }
  const outcome = watch(map(upTo(6), work, { concurrency: 3, priority: 'low' }));
  assert.ok(Math.max(...(await drain())) <= 6);
  assert.deepEqual([outcome.value, [...levels]], [Array(6).fill('done'), [4]]);
});

test('generators that overlap follow the priority of a JobController', async () => {
  for (const [priority, expected] of [
    [undefined, [4, 2]],
    ['normal', [3]],
  ]) {
    const controller = new tasks.JobController({ priority: 'low' });
    const levels = new Set();
    function* work() {
      for (let step = 0; step < 20; step++) {
        levels.add(scheduler.unstable_getCurrentPriorityLevel());
        if (step === 2) controller.setPriority('user-blocking');
        yield host.spend(1);
      }
    }
    await outcomeOf(forEach([0], work, { concurrency: 2, priority, signal: controller.signal }));
    assert.deepEqual([...levels], expected);
  }
});

test('without the option, a visitor has two arguments', async () => {
  const { value } = await outcomeOf(map(lines('a'), (...args) => args, { concurrency: undefined }));
  assert.deepEqual(value, [['a', 0]]);
});

test('ranges have the given size, whatever they cost, and are still sliced', async () => {
  for (const ms of [0, 2, 60]) {
    const ranges = [];
    function visit(start, end) {
      ranges.push([start, end]);
      host.spend(ms);
    }
    watch(forEachRange(2500, visit, { size: 300, maxBatch: 1 }));
    assert.ok(Math.max(...(await drain())) <= 5 + ms);
    assert.deepEqual(
      ranges,
      upTo(9).map((n) => [300 * n, Math.min(300 * n + 300, 2500)]),
    );
  }
});

test('a wrong count is named', async () => {
  for (const count of [0, 1.5, '2', null, Infinity]) {
    await assert.rejects(
      map([], String, { concurrency: count }),
      /map: options.concurrency must be/,
    );
    await assert.rejects(forEachRange(1, String, { size: count }), /options.size must be a whole/);
  }
  await assert.rejects(forEach([], String, { size: 1 }), /options.size is unknown/);
  await assert.rejects(tasks.sort([], undefined, { concurrency: 1 }), /concurrency is unknown/);
});
