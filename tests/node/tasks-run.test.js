import assert from 'node:assert/strict';
import { test } from 'node:test';
import { transformSync } from 'esbuild';
import { drain, host, outcomeOf, scheduler, tasks, turn, watch } from '../support/virtual-page.js';

const { run } = tasks;
const priorityNow = scheduler.unstable_getCurrentPriorityLevel;

function* busy(steps, onStep = () => {}) {
  for (let step = 0; step < steps; step++) {
    host.spend(1);
    onStep(step);
    yield;
  }
  return 'done';
}

async function* busyAsync(steps, onStep) {
  for (const _ of busy(steps, onStep)) yield await null;
  return 'done';
}

test('work starts in a slice, and its result is the value, whatever it is', async () => {
  for (const value of [42, undefined, () => assert.fail('called'), [1].values()]) {
    let ran = false;
    const promise = run(() => {
      ran = true;
      return value;
    });
    assert.equal(ran, false);
    assert.deepEqual(await outcomeOf(promise), { value });
  }
});

test('jobs and plain tasks share one deadline order, by name or number', async () => {
  const log = [];
  for (const priority of ['idle', 4, undefined, 'user-blocking', 'immediate', 'low', 'normal']) {
    run(() => log.push(`${priority} at ${priorityNow()}`), { priority });
  }
  scheduler.unstable_scheduleCallback(2, () => void log.push('plain'));
  assert.equal((await drain()).length, 1);
  assert.deepEqual(log, [
    'immediate at 1',
    'user-blocking at 2',
    'plain',
    'undefined at 3',
    'normal at 3',
    '4 at 4',
    'low at 4',
    'idle at 5',
  ]);
});

test('a delay holds back the start, and only the start', async () => {
  const start = host.time;
  const times = [];
  await outcomeOf(
    run(
      busy(7, () => times.push(host.time - start)),
      { delay: 100 },
    ),
  );
  assert.deepEqual(times, [101, 102, 103, 104, 105, 106, 107]);
});

for (const [kind, make] of Object.entries({ generator: busy, 'async generator': busyAsync })) {
  for (const priority of [1, 3, 5]) {
    test(`a ${kind} of priority ${priority} is sliced, given or returned`, async () => {
      const levels = new Set();
      const note = () => levels.add(priorityNow());
      for (const work of [make(23, note), () => make(23, note)]) {
        const outcome = watch(run(work, { priority }));
        assert.deepEqual((await drain()).filter(Boolean), [5, 5, 5, 5, 3]);
        assert.deepEqual(outcome, { value: 'done' });
      }
      if (make === busy) assert.deepEqual([...levels], [priority]);
      assert.equal(priorityNow(), 3);
    });
  }
}

test('a job that outlasts its timeout keeps yielding, and lets newer tasks in', async () => {
  const waits = [];
  function scheduleProbe(step) {
    if (step % 100 !== 0) return;
    const start = host.time;
    scheduler.unstable_scheduleCallback(2, () => void waits.push(host.time - start));
  }
  const outcome = watch(run(busy(1000, scheduleProbe), { priority: 'user-blocking' }));
  assert.equal(Math.max(...(await drain())), 5);
  assert.deepEqual(waits, Array(10).fill(4));
  assert.deepEqual(outcome, { value: 'done' });
});

test('jobs of one priority take turns, and a lower one waits', async () => {
  let log = '';
  const job = (name) => busy(10, () => (log += name));
  run(job('c'), { priority: 'low' });
  run(job('a'));
  run(job('b'));
  await drain();
  assert.equal(log, 'aaaaabbbbbaaaaabbbbbcccccccccc');
});

test('under a flood of urgent work, a job waits less than twice its timeout', async () => {
  const start = host.time;
  const turns = [];
  const noteTurn = (step) => step % 5 === 0 && turns.push(host.time - 1 - start);
  run(busy(1100), { priority: 'immediate' });
  run(busy(15, noteTurn), { priority: 'user-blocking' });
  assert.equal(Math.max(...(await drain())), 5);
  assert.deepEqual(turns, [255, 640, 1025]);
});

test('a backlog of overdue jobs still lets the host in', async () => {
  const outcomes = Array.from({ length: 20 }, () => watch(run(busy(8))));
  host.spend(6000);
  assert.equal(Math.max(...(await drain())), 5);
  assert.ok(outcomes.every(({ value }) => value === 'done'));
});

test('a paint request pauses a generator at its next yield', async () => {
  run(busy(4, (step) => step === 1 && scheduler.unstable_requestPaint()));
  assert.deepEqual(await drain(), [2, 2]);
});

test('a promise that the work returns is awaited', async () => {
  let release;
  const outcome = watch(run(() => new Promise((resolve) => (release = resolve))));
  await drain();
  assert.deepEqual(outcome, {});
  release(7);
  await turn();
  assert.deepEqual(outcome, { value: 7 });
});

test('an error rejects only its own promise', async () => {
  const error = new Error('mine');
  const fail = () => {
    throw error;
  };
  const works = [fail, async () => fail(), busy(9, fail), busyAsync(9, fail), busy(9)];
  const outcomes = works.map((work) => watch(run(work)));
  await drain();
  assert.deepEqual(outcomes, [{ error }, { error }, { error }, { error }, { value: 'done' }]);
});

test('work that cannot be queued rejects, and does not run later', async () => {
  const error = new Error('no slices');
  host.slices.push = () => {
    throw error;
  };
  let ran = false;
  const outcome = watch(run(() => (ran = true)));
  delete host.slices.push;
  assert.deepEqual(await outcomeOf(run(() => 1)), { value: 1 });
  assert.deepEqual([outcome, ran], [{ error }, false]);
});

test('an async generator is still run and sliced once a bundler has transpiled it', async () => {
  const source = `async function* work() {
    for (let step = 0; step < 12; step++) yield host.spend(1);
    return 'finished';
  }`;
  const { code } = transformSync(source, { target: 'es2017' });
  const work = new Function('host', `${code}; return work;`)(host);
  for (const given of [work, work()]) {
    const outcome = watch(run(given));
    assert.deepEqual((await drain()).filter(Boolean), [5, 5, 2]);
    assert.deepEqual(outcome, { value: 'finished' });
  }
});

test("a promise's value is a result even if it is a generator, which a nested run can slice", async () => {
  const steps = [];
  const walk = (name) => busy(2, (step) => steps.push(`${name} ${step}`));
  const unstarted = walk('returned');
  const jobs = [run(async () => unstarted), run(async () => await run(walk('nested')))];
  await drain();
  assert.deepEqual(await Promise.all(jobs), [unstarted, 'done']);
  assert.deepEqual(steps, ['nested 0', 'nested 1']);
});
