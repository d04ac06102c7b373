import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drain, host, scheduler, tasks } from '../support/virtual-page.js';

const { run, yieldIfNeeded } = tasks;
const priorityNow = scheduler.unstable_getCurrentPriorityLevel;

async function loop(steps, options, onStep = () => {}) {
  for (let step = 0; step < steps; step++) {
    await yieldIfNeeded(options);
    host.spend(1);
    onStep(step);
  }
}

for (const priority of [1, 2, 3, 4, 5]) {
  test(`a loop of priority ${priority} keeps it, and waits only when the slice is used up`, async () => {
    const levels = new Set();
    loop(13, { priority }, () => levels.add(priorityNow()));
    assert.deepEqual((await drain()).filter(Boolean), [5, 5, 3]);
    assert.deepEqual([...levels], [priority]);
  });
}

test('the priority does not leak to other microtasks', async () => {
  const levels = new Set();
  async function bystander() {
    for (let tick = 0; tick < 8; tick++) levels.add((await null) ?? priorityNow());
  }
  loop(13, { priority: 'low' }, bystander);
  await drain();
  assert.deepEqual([...levels, priorityNow()], [3, 3]);
});

test('without a priority it keeps the current one', async () => {
  const levels = new Set();
  run(() => loop(13, undefined, () => levels.add(priorityNow())), { priority: 'low' });
  assert.equal(Math.max(...(await drain())), 5);
  assert.deepEqual([...levels], [4]);
});

test('several loops share no slice: equals take turns, and lower work waits', async () => {
  const log = [];
  scheduler.unstable_scheduleCallback(5, () => void log.push('!'));
  loop(7, { priority: 'low' }, () => log.push('c'));
  loop(7, {}, () => log.push('a'));
  loop(7, {}, () => log.push('b'));
  assert.equal(Math.max(...(await drain())), 5);
  assert.equal(log.join(''), 'aaaaabbbbbaabbccccccc!');
});

test('loops that start within one slice share what is left of it', async () => {
  run(() => {
    for (let i = 0; i < 2; i++) loop(20);
  });
  const turns = await drain();
  assert.ok(Math.max(...turns) <= 6, `${turns}`);
  assert.equal(
    turns.reduce((a, b) => a + b),
    40,
  );
});

test('a loop that outlasts its timeout lets newer tasks in', async () => {
  const waits = [];
  loop(1000, { priority: 'user-blocking' }, (step) => {
    const start = host.time;
    if (step % 100 === 0) run(() => waits.push(host.time - start), { priority: 'user-blocking' });
  });
  assert.equal(Math.max(...(await drain())), 5);
  assert.deepEqual(waits, Array(10).fill(4));
});

test("it takes a job's options, and ignores onProgress and maxBatch", async () => {
  const levels = [];
  const options = { priority: 'low', onProgress: assert.fail, maxBatch: 1 };
  loop(1, options, () => levels.push(priorityNow()));
  await drain();
  assert.deepEqual(levels, [4]);
});
