// An abort ends a job, however its code yields: in an async function, at a promise, or in a cleanup.
import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { beforeEach, test } from 'node:test';
import { drain, host, outcomeOf, tasks, turn, watch } from '../support/virtual-page.js';

const { scheduler } = await import('slicewise/standard');
const { forEach, JobController, run, sort, yieldIfNeeded } = tasks;
const reason = new Error('stop');
const sleep = (delay, value) =>
  new Promise((resolve) => host.setTimer(() => resolve(value), delay));

let log;
let signal;
let abort;
beforeEach(() => {
  const controller = new AbortController();
  log = [];
  signal = controller.signal;
  abort = () => controller.abort(reason);
});

/** Aborts a job after its first slice, and tells how it ended and how long that took. */
async function aborted(promise) {
  const outcome = watch(promise);
  await turn();
  const start = host.time;
  abort();
  promise.catch(() => (outcome.took = host.time - start));
  const longest = Math.max(...(await drain()));
  assert.equal(getEventListeners(signal, 'abort').length, 0);
  return { ...outcome, longest };
}

async function spin(options) {
  try {
    for (;;) {
      await yieldIfNeeded(options);
      host.spend(1);
    }
  } catch (error) {
    log.push(error);
  }
}

const SPINNERS = {
  'a function': () => run(() => spin(), { signal }),
  'a visitor': () => forEach([1], () => spin(), { signal }),
  'a yield with a priority': () => run(() => spin({ priority: 'low' }), { signal }),
  'a yield with another signal': () =>
    run(() => spin({ signal: new AbortController().signal }), { signal }),
  'an async generator': () =>
    run(
      async function* () {
        yield spin();
      },
      { signal },
    ),
};

for (const [name, start] of Object.entries(SPINNERS)) {
  test(`${name}: yieldIfNeeded throws the reason of its job's signal`, async () => {
    const { error, took } = await aborted(start());
    assert.deepEqual([error, log, took], [reason, [reason], 0]);
  });
}

test("scheduler.yield throws the job's reason, also where another signal leads", async () => {
  async function work() {
    await yieldIfNeeded({ signal: new JobController().signal });
    try {
      for (;;) await scheduler.yield(host.spend(1));
    } catch (error) {
      log.push(error);
    }
  }
  await aborted(run(work, { signal }));
  assert.deepEqual(log, [reason]);
});

test('a loop that catches the reason does no more work, and is still sliced', async () => {
  async function work() {
    for (let item = 0; item < 100; item++) {
      try {
        await yieldIfNeeded();
        log.push(item);
      } catch {}
      host.spend(1);
    }
  }
  const { longest } = await aborted(run(work, { signal }));
  assert.deepEqual([log.length, longest], [5, 5]);
});

test('a cleanup opts out with signal: null, one yield at a time', async () => {
  async function cleanUp() {
    try {
      for (;;) await yieldIfNeeded(host.spend(1));
    } finally {
      for (let step = 0; step < 20; step++) await yieldIfNeeded(host.spend(1) ?? { signal: null });
      log.push('cleaned');
      await spin();
    }
  }
  await aborted(run(cleanUp, { signal }));
  assert.deepEqual(log, ['cleaned', reason]);
});

test('code that outlives its job is not stopped by a later abort', async () => {
  async function inBackground() {
    for (let step = 0; step < 20; step++) await yieldIfNeeded(host.spend(1));
    return 'finished';
  }
  const job = watch(run(() => void log.push(watch(inBackground())), { signal }));
  await turn();
  abort();
  await drain();
  assert.deepEqual([job, ...log], [{ value: undefined }, { value: 'finished' }]);
});

test('a yielded promise gives its value or throws, and other values are ignored', async () => {
  function* work() {
    log.push(yield sort([2, 1]));
    // biome-ignore lint/suspicious/noThenProperty: a thenable counts as a promise
    log.push(yield { then: (resolve) => resolve('thenable') });
    log.push(yield 'ignored');
    try {
      yield Promise.reject(reason);
    } catch (error) {
      log.push(error);
    }
    yield Promise.reject('uncaught');
  }
  for (const start of [run, (visit) => forEach([1], visit)]) {
    log = [];
    assert.deepEqual(await outcomeOf(start(work)), { error: 'uncaught' });
    assert.deepEqual(log, [[1, 2], 'thenable', undefined, reason]);
  }
});

test('a generator that yields settled promises is still sliced', async () => {
  run(function* () {
    for (let step = 0; step < 20; step++) yield Promise.resolve(host.spend(1));
  });
  assert.equal(Math.max(...(await drain())), 5);
});

test('an abort closes a generator that waits for a promise, and no catch block hears of it', async () => {
  function* work() {
    try {
      yield new Promise(() => {});
    } catch {
      log.push('caught');
    } finally {
      log.push(yield sleep(2000, 'saved'));
    }
  }
  const { error, took } = await aborted(run(work, { signal }));
  assert.deepEqual([error, log, took], [reason, ['saved'], 2000]);
});

function* inner() {
  try {
    for (;;) yield host.spend(1);
  } finally {
    yield;
  }
}

for (const [name, step, spent, time] of [
  ['works', () => host.spend(1), 'worked for 1000', 1000],
  ['takes no time', () => {}, 'worked for 1000', 0],
  ['polls', () => sleep(100), 'waited for 5000', 5000],
  ['hangs', () => new Promise(() => {}), 'waited for 5000', 5000],
]) {
  test(`a generator that forgets its closing and ${name} is ended by force`, async () => {
    function* work() {
      try {
        yield* inner();
        for (;;) yield step();
      } finally {
        log.push('released');
        yield Promise.reject(new Error('Nobody hears of this'));
      }
    }
    const { error, took, longest } = await aborted(run(work, { signal }));
    assert.equal(error.message, `The job's cleanup was cut short after it had ${spent} ms`);
    assert.deepEqual([error.cause, log, took], [reason, ['released'], time]);
    assert.ok(longest <= 5);
  });
}

test('the time that a closing spends behind other work does not count', async () => {
  function* work() {
    try {
      for (;;) yield host.spend(1);
    } finally {
      for (let step = 0; step < 900; step++) yield host.spend(1);
    }
  }
  const job = run(work, { signal });
  for (let rival = 0; rival < 7; rival++) forEach(Array(1000), () => host.spend(1));
  const { error, took } = await aborted(job);
  assert.ok(error === reason && took > 6000);
});

test('an async generator that forgets its closing is ended too', async () => {
  async function* innerAsync() {
    yield* inner();
  }
  async function* work() {
    try {
      yield* innerAsync();
      for (;;) yield host.spend(1);
    } finally {
      log.push('released');
    }
  }
  const start = host.time;
  const { error, took } = await aborted(run(work, { signal }));
  assert.deepEqual([error, took, log], [reason, 0, ['released']]);
  assert.ok(Math.abs(host.time - start - 1000) < 20);
});
