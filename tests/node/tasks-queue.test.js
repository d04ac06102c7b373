// whenIdle, the settings, and wrong arguments.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drain, host, outcomeOf, scheduler, tasks, watch } from '../support/virtual-page.js';

const { configure, filter, forEach, forEachRange, map, run, sort, whenIdle, yieldIfNeeded } = tasks;
const { unstable_scheduleCallback: schedule, unstable_cancelCallback: cancel } = scheduler;
const idle = { value: undefined };
const spendOne = () => host.spend(1);

test('the entry exports what it promises, and no more', () => {
  assert.deepEqual(Object.keys(tasks.default).sort(), [
    'JobController',
    'afterPaint',
    'configure',
    'filter',
    'find',
    'forEach',
    'forEachRange',
    'getEngine',
    'latest',
    'lines',
    'map',
    'run',
    'sort',
    'stages',
    'whenIdle',
    'yieldIfNeeded',
  ]);
});

test('whenIdle resolves for every caller, time and again', async () => {
  for (let round = 0; round < 2; round++) {
    const outcomes = [watch(whenIdle()), watch(whenIdle())];
    await drain();
    assert.deepEqual(outcomes, [idle, idle]);
  }
});

test('whenIdle waits for delayed and Idle tasks, and for what microtasks schedule', async () => {
  const log = [];
  whenIdle().then(() => log.push('idle'));
  queueMicrotask(async () => {
    await run(() => log.push('delayed'), { delay: 500 });
    await run(() => log.push('last in line'), { priority: 'idle' });
    for (let step = 0; step < 12; step++) await yieldIfNeeded().then(spendOne);
    await run(() => log.push('after the loop'), { priority: 'immediate' });
  });
  await drain();
  assert.deepEqual(log, ['delayed', 'last in line', 'after the loop', 'idle']);
});

test('whenIdle resolves when the last task is cancelled, or throws', async () => {
  const task = schedule(3, spendOne, { delay: 60_000 });
  const afterCancel = watch(whenIdle());
  await drain(host.time + 1000);
  assert.deepEqual(afterCancel, {});
  cancel(task);
  await drain(host.time);
  assert.deepEqual(afterCancel, idle);

  schedule(3, () => assert.fail('thrown'));
  const afterThrow = whenIdle();
  assert.throws(host.runSlice, /thrown/);
  assert.deepEqual(await outcomeOf(afterThrow), idle);
});

test('whenIdle waits for work that came just after an earlier call found the queue empty', async () => {
  const earlier = watch(whenIdle());
  host.runSlice();
  run(spendOne, { delay: 500 });
  const later = watch(whenIdle());
  await drain(host.time + 100);
  assert.deepEqual([earlier, later], [idle, {}]);
  await drain();
  assert.deepEqual(later, idle);
});

test('the slice length holds for jobs and for plain tasks', async () => {
  configure({ sliceLength: 12 });
  configure({ yieldWhenOverdue: false });
  forEach(Array(30), spendOne);
  assert.deepEqual(await drain(), [12, 12, 6]);
  for (let i = 0; i < 30; i++) schedule(3, spendOne);
  assert.deepEqual(await drain(), [12, 12, 6]);
});

test('an overdue backlog runs in one slice, unless yieldWhenOverdue is set', async () => {
  function backlog() {
    for (let i = 0; i < 12; i++) schedule(3, spendOne);
    host.spend(6000);
    return drain();
  }
  assert.deepEqual(await backlog(), [12]);
  configure({ yieldWhenOverdue: true });
  assert.deepEqual(await backlog(), [5, 5, 2]);
});

test('wrong settings throw a TypeError that names them, and change nothing', async () => {
  const cases = [
    [undefined, /^configure: settings must be an object/],
    [{ sliceLength: 1, slice: 1 }, /settings\.slice is unknown; use sliceLength, yieldWhenOverdue/],
    [{ sliceLength: 1, yieldWhenOverdue: 1 }, /settings\.yieldWhenOverdue must be a boolean/],
    ...[0, -1, NaN, Infinity, '5', null].map((sliceLength) => [
      { sliceLength },
      /sliceLength must/,
    ]),
  ];
  for (const [settings, message] of cases) {
    assert.throws(() => configure(settings), { name: 'TypeError', message });
  }
  forEach(Array(6), spendOne);
  assert.deepEqual(await drain(), [5, 1]);
});

test('wrong arguments reject with a TypeError that names them, and queue nothing', async () => {
  const { signal } = new AbortController();
  const work = () => {};
  const cases = [
    [run(Promise.resolve()), /^run: work must be a function or a generator, not \[object Promise/],
    [run([work]), /^run: work must/],
    [run(work, 'low'), /^run: options must be an object like .*, not "low"$/],
    [run(work, signal), /^run: options must be an object like { priority, delay, signal }/],
    [run(work, { timeout: 1 }), /^run: options\.timeout is unknown/],
    ...[0, 6, 2.5, '3', 'urgent', 'toString', null].map((priority) => [
      run(work, { priority }),
      /^run: options\.priority must be "immediate", .* or 1 to 5/,
    ]),
    ...[-1, NaN, Infinity, '5', 5n].map((delay) => [run(work, { delay }), /options\.delay must/]),
    [run(work, { signal: new AbortController() }), /options\.signal must be an AbortSignal/],
    ...[null, 5, { length: 1 }].map((items) => [forEach(items, work), /^forEach: items must/]),
    [forEach([], Object.create(null)), /^forEach: visit must be a function/],
    [forEach([], work, { priority: Symbol() }), /^forEach: options\.priority/],
    ...[-1, 1.5, NaN, Infinity, [1]].map((length) => [
      forEachRange(length, work),
      /^forEachRange: length must/,
    ]),
    [map(null, work), /^map: items must be an array, an iterable, an async iterable or a Read/],
    [map([], 'name'), /^map: transform must be a function, not "name"/],
    [filter([]), /^filter: test must be a function/],
    [sort({}), /^sort: items must/],
    [sort([], { signal }), /^sort: compare must be a function/],
    [sort([], null), /^sort: compare must be a function, not null/],
    [run(work, { name: 1 }), /^run: options\.name must be a string/],
    [run(work, { onProgress: true }), /^run: options\.onProgress must be a function/],
    ...[0, 1.5, '8', Infinity].map((maxBatch) => [
      forEach([], work, { maxBatch }),
      /^forEach: options\.maxBatch must be a whole number/,
    ]),
    [forEachRange(1), /^forEachRange: visit must be a function, not undefined/],
    [yieldIfNeeded(4), /^yieldIfNeeded: options must be an object/],
    [yieldIfNeeded({ delay: 1 }), /^yieldIfNeeded: options\.delay is unknown/],
  ];
  await Promise.all(
    cases.map(([promise, message]) => assert.rejects(promise, { name: 'TypeError', message })),
  );
  assert.deepEqual(await drain(), []);
});
