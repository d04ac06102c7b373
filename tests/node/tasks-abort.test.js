import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { beforeEach, test } from 'node:test';
import { drain, host, microtasks, outcomeOf, tasks, turn, watch } from '../support/virtual-page.js';

const { forEach, forEachRange, run, whenIdle, yieldIfNeeded } = tasks;
const reason = new Error('stop');
const aborted = { error: reason };
const listeners = () => getEventListeners(signal, 'abort').length;

let log;
let signal;
let abort;
beforeEach(() => {
  const controller = new AbortController();
  log = [];
  signal = controller.signal;
  abort = () => controller.abort(reason);
});

function* endless(cleanUp = () => []) {
  try {
    for (let step = 0; ; step++) {
      host.spend(1);
      yield log.push(step);
    }
  } finally {
    yield* cleanUp();
    log.push('closed');
  }
}

const starters = {
  run: (work, options) => run(work, options),
  forEach: (work, options) => forEach([1], work, options),
  forEachRange: (work, options) => forEachRange(1, work, options),
};

for (const [name, start] of Object.entries(starters)) {
  const work = () => void log.push('ran');

  test(`${name}: an abort before the call, or before the start, keeps the work from running`, async () => {
    const outcomes = [watch(start(work, { signal })), watch(start(work, { signal, delay: 1e6 }))];
    abort();
    outcomes.push(watch(start(work, { signal })));
    await microtasks();
    assert.deepEqual(outcomes, [aborted, aborted, aborted]);
    const idle = watch(whenIdle());
    await drain(host.time);
    assert.deepEqual([log, listeners(), idle], [[], 0, { value: undefined }]);
  });

  test(`${name}: the listener goes with the work, and a later abort does nothing`, async () => {
    const outcome = await outcomeOf(start(work, { signal }));
    await outcomeOf(start(() => assert.fail(), { signal }));
    assert.equal(listeners(), 0);
    abort();
    assert.deepEqual([outcome, log], [{ value: undefined }, ['ran']]);
  });

  test(`${name}: an abort from inside the last step rejects`, async () => {
    assert.deepEqual(await outcomeOf(start(abort, { signal })), aborted);
  });

  test(`${name}: an abort does not wait for a promise, and hides its later rejection`, async () => {
    let fail;
    const outcome = watch(start(() => new Promise((_, reject) => (fail = reject)), { signal }));
    await drain();
    abort();
    await microtasks();
    assert.deepEqual(outcome, aborted);
    fail(new Error('late'));
    await drain();
  });

  test(`${name}: async work may abort itself and then throw`, async () => {
    async function abortAndThrow() {
      abort();
      signal.throwIfAborted();
    }
    assert.deepEqual(await outcomeOf(start(abortAndThrow, { signal })), aborted);
  });
}

test('an abort between slices closes the generator at once', async () => {
  const outcome = watch(run(endless, { signal }));
  await turn();
  abort();
  assert.deepEqual(log, [0, 1, 2, 3, 4, 'closed']);
  await drain();
  assert.deepEqual([outcome, log.length, listeners()], [aborted, 6, 0]);
});

test('an abort from inside closes the generator at its next yield', async () => {
  function* work() {
    try {
      abort();
      yield log.push('to the yield');
      log.push('past it');
    } catch {
      log.push('caught');
    } finally {
      log.push('closed');
    }
  }
  assert.deepEqual(await outcomeOf(run(work, { signal })), aborted);
  assert.deepEqual(log, ['to the yield', 'closed']);
});

test('a generator that was started elsewhere is closed, though it never got a turn', async () => {
  const [work, items] = [endless(), endless()];
  work.next();
  items.next();
  abort();
  assert.deepEqual(await outcomeOf(run(work, { signal })), aborted);
  assert.deepEqual(await outcomeOf(forEach(items, assert.fail, { signal })), aborted);
  assert.deepEqual(log, [0, 0, 'closed', 'closed']);
});

test("a finally block's error takes the place of the reason", async () => {
  const error = new Error('in finally');
  const work = endless(() => {
    throw error;
  });
  const outcome = watch(run(work, { signal }));
  await turn();
  abort();
  await drain();
  assert.deepEqual(outcome, { error });
});

test('a finally block that yields runs to its end in slices, before the rejection', async () => {
  function* cleanUp() {
    for (let step = 0; step < 12; step++) yield host.spend(1);
  }
  const outcome = watch(run(endless(cleanUp), { signal }));
  await turn();
  abort();
  await microtasks();
  assert.deepEqual(outcome, {});
  assert.deepEqual(await drain(), [5, 5, 1]);
  assert.deepEqual([outcome, log.at(-1)], [aborted, 'closed']);
});

test('an async generator is closed once its await is over', async () => {
  let release;
  async function* work() {
    try {
      yield await new Promise((resolve) => (release = resolve));
      log.push('past the yield');
    } finally {
      yield;
      log.push('closed');
    }
  }
  const outcome = watch(run(work, { signal }));
  await drain();
  abort();
  await drain();
  assert.deepEqual([outcome, log], [aborted, []]);
  release();
  await drain();
  assert.deepEqual(log, ['closed']);
});

const numbers = [...Array(2000).keys()];
for (const items of [numbers, Uint16Array.from(numbers), new Set(numbers)]) {
  test(`${items.constructor.name}: a visitor's abort stops the loop at that very item`, async () => {
    const visit = (item) => log.push(item) === 1000 && abort();
    assert.deepEqual(await outcomeOf(forEach(items, visit, { signal })), aborted);
    assert.equal(log.length, 1000);
  });
}

test('an abort rejects a yield, waiting or not', async () => {
  const waiting = watch(yieldIfNeeded({ signal }));
  abort();
  await turn();
  const inSlice = watch(yieldIfNeeded({ signal }));
  await microtasks();
  assert.deepEqual([waiting, inSlice, listeners()], [aborted, aborted, 0]);
});

test('a yield that got its turn leaves no listener', async () => {
  assert.deepEqual(await outcomeOf(yieldIfNeeded({ signal })), { value: undefined });
  assert.equal(listeners(), 0);
});

test('any number of jobs share one listener, and the others go on', async () => {
  await outcomeOf(run(() => {}, { signal }));
  const outcomes = Array.from({ length: 100 }, () => watch(run(endless, { signal })));
  const other = watch(run(() => 'unharmed', { priority: 'low' }));
  run(abort);
  assert.equal(listeners(), 1);
  await drain();
  assert.deepEqual(outcomes, Array(100).fill(aborted));
  assert.deepEqual([other, listeners()], [{ value: 'unharmed' }, 0]);
});

test('an abort whose event another listener stops is noticed at the next turn', async () => {
  const controller = new AbortController();
  const { signal } = controller;
  signal.addEventListener('abort', (event) => event.stopImmediatePropagation());
  const outcomes = [run(assert.fail, { signal }), yieldIfNeeded({ signal })].map(watch);
  controller.abort('stale');
  await drain();
  assert.deepEqual(outcomes, [{ error: 'stale' }, { error: 'stale' }]);
});

test('a generator that aborts itself still runs a finally block that yields', async () => {
  const controller = new AbortController();
  const log = [];
  function* work() {
    try {
      yield controller.abort(reason);
    } finally {
      yield log.push('closing');
      yield;
      log.push('closed');
    }
  }
  assert.deepEqual(await outcomeOf(run(work, { signal: controller.signal })), aborted);
  assert.deepEqual(log, ['closing', 'closed']);
});

test('an item is not visited when fetching it aborted the loop', async () => {
  const controller = new AbortController();
  function* items() {
    yield 'first';
    controller.abort(reason);
    yield 'second';
  }
  const seen = [];
  const loop = forEach(items(), (item) => seen.push(item), { signal: controller.signal });
  assert.deepEqual([await outcomeOf(loop), seen], [aborted, ['first']]);
});

test('an aborted yield takes its task off the queue', async () => {
  const controller = new AbortController();
  const outcome = watch(yieldIfNeeded({ signal: controller.signal }));
  controller.abort(reason);
  assert.deepEqual([(await drain()).length, outcome], [1, aborted]);
});
