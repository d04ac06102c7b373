// `watchLongSteps` names the work that held the thread.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drain, host, outcomeOf, scheduler, tasks } from '../support/virtual-page.js';

const { startTrace, watchLongSteps } = await import('slicewise/trace');
const { unstable_scheduleCallback: schedule } = scheduler;

async function reportsOf(start, options) {
  const reports = [];
  const stop = watchLongSteps(
    ({ name, priority, length }) => reports.push(`${name} ${priority} ${length}`),
    options,
  );
  await outcomeOf(Promise.resolve(start()));
  stop();
  return reports;
}

const slow = () => host.spend(60);

const SLOW_WORK = {
  'a plain task': [() => schedule(2, slow), 'slow 2 60'],
  'a continuation': [() => schedule(3, () => slow), 'slow 3 60'],
  'a job': [() => tasks.run(slow, { priority: 'low' }), 'slow 4 60'],
  'a job that fails': [
    () => tasks.run(() => assert.fail(slow()), { name: 'failing' }),
    'failing 3 60',
  ],
  'one item of a loop': [() => tasks.forEach([5, 5, 60, 5], host.spend), 'spend 3 60'],
  'an item after a promise': [
    () => tasks.forEach([0, 60], async (cost) => host.spend(cost), { name: 'visit' }),
    'visit 3 60',
  ],
  'the code after yieldIfNeeded': [
    () => tasks.yieldIfNeeded({ name: 'after' }).then(slow),
    'after 3 60',
  ],
  'microtasks that a turn queues before it waits': [
    () => tasks.run(() => Promise.resolve().then(slow), { name: 'detached' }),
    'detached 3 60',
  ],
};

for (const [name, [start, expected]] of Object.entries(SLOW_WORK)) {
  test(`${name} is reported once`, async () => {
    assert.deepEqual(await reportsOf(start), [expected]);
  });
}

test('a task that throws is reported too', async () => {
  const reports = await reportsOf(() => {
    schedule(3, function throwing() {
      throw new Error(slow());
    });
    assert.throws(host.runSlice);
  });
  assert.deepEqual(reports, ['throwing 3 60']);
});

test('long work in short steps is not reported, nor are waits and the code that awaits', async () => {
  const reports = await reportsOf(async () => {
    await tasks.forEach(Array(200).fill(1), host.spend);
    await tasks.run(() => new Promise((resolve) => host.setTimer(resolve, 500)));
    await tasks.run(() => host.spend(50));
    slow();
  });
  assert.deepEqual(reports, []);
});

test('the threshold can be set, and watchers and traces stop apart', async () => {
  const trace = startTrace();
  const all = [];
  const stop = watchLongSteps(({ length }) => all.push(length), { threshold: 0 });
  assert.deepEqual(await reportsOf(() => tasks.run(slow), { threshold: 60 }), []);
  await outcomeOf(tasks.run(() => host.spend(1)));
  stop();
  await outcomeOf(tasks.run(slow));
  assert.deepEqual([all, trace.stop().runs.length], [[60, 1], 3]);
});

test('the callback runs after the slice, and may start work', async () => {
  const log = [];
  const stop = watchLongSteps(() => schedule(1, () => void log.push('report')));
  schedule(1, slow);
  schedule(1, () => void log.push('next'));
  await drain();
  stop();
  assert.deepEqual(log, ['next', 'report']);
});

test('wrong arguments are named', () => {
  assert.throws(() => watchLongSteps({}), /callback must be a function/);
  assert.throws(() => watchLongSteps(slow, 50), /options must be an object like \{ threshold \}/);
  assert.throws(() => watchLongSteps(slow, { limit: 5 }), /options.limit is unknown/);
  for (const threshold of [-1, NaN, '50', null]) {
    assert.throws(() => watchLongSteps(slow, { threshold }), /threshold must be a number/);
  }
});

test('no report comes after the stop, not even of a step that has ended', async () => {
  let reports = 0;
  const stop = watchLongSteps(() => {
    reports++;
    stop();
  });
  schedule(1, slow);
  schedule(1, slow);
  await drain();
  assert.equal(reports, 1);
});
