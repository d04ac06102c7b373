import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as main from 'slicewise';
import { createScheduler, immediateHost, messageChannelHost, timeoutHost } from 'slicewise/create';
import { virtualHost } from '../support/virtual-host.js';

const hosts = {
  immediateHost,
  messageChannelHost,
  timeoutHost,
  'the default host': () => undefined,
};

for (const [name, makeHost] of Object.entries(hosts)) {
  test(`continuations and delays run on ${name}`, async () => {
    const s = createScheduler(makeHost());
    const log = [];
    await new Promise((resolve) => {
      s.unstable_scheduleCallback(5, () => resolve(log.push('delayed')), { delay: 2 });
      s.unstable_scheduleCallback(3, () => () => void log.push('continued'));
    });
    s.dispose();
    assert.deepEqual(log, ['continued', 'delayed']);
  });
}

test('it has the exports of the main entry, and a queue of its own', () => {
  const host = virtualHost();
  const [a, b] = [createScheduler(host), createScheduler(host)];
  assert.deepEqual(Object.keys(a).sort(), [...Object.keys(main.default), 'dispose'].sort());
  const log = [];
  a.unstable_scheduleCallback(5, () => void log.push(['a', b.unstable_getCurrentPriorityLevel()]));
  b.unstable_scheduleCallback(1, () => void log.push(['b', a.unstable_getCurrentPriorityLevel()]));
  host.drain();
  assert.deepEqual(log, [
    ['a', 3],
    ['b', 3],
  ]);
});

test('a host may be an instance of a class', () => {
  class Host {
    #time = 7;
    now() {
      return this.#time;
    }
    requestSlice(run) {
      this.run = run;
    }
    setTimer() {}
    clearTimer() {}
  }
  const host = new Host();
  const task = createScheduler(host).unstable_scheduleCallback(3, () => {});
  host.run();
  assert.deepEqual([task.startTime, task.callback], [7, null]);
});

test('dispose cancels every task, clears the timer and frees the host, once', () => {
  const host = virtualHost();
  let freed = 0;
  host.dispose = () => freed++;
  const s = createScheduler(host);
  const tasks = [50, 100, 0].map((delay) => s.unstable_scheduleCallback(3, assert.fail, { delay }));
  s.dispose();
  s.dispose();
  assert.deepEqual([host.timers.size, freed], [0, 1]);
  host.drain();
  assert.deepEqual(
    tasks.map((task) => task.callback),
    [null, null, null],
  );
  assert.throws(() => s.unstable_scheduleCallback(3, () => {}), /disposed/);
});

test('dispose sets no timer for the tasks that it is about to cancel', (t) => {
  const host = virtualHost();
  const s = createScheduler(host);
  for (const delay of [30, 20, 10]) s.unstable_scheduleCallback(3, assert.fail, { delay });
  host.spend(15);
  s.unstable_scheduleCallback(3, assert.fail, { delay: 100 });
  const [set, clear] = ['setTimer', 'clearTimer'].map((name) => t.mock.method(host, name).mock);
  s.dispose();
  assert.deepEqual([set.callCount(), clear.callCount(), host.timers.size], [0, 1, 0]);
});

test('dispose from inside a task stops the slice and the continuation', () => {
  const host = virtualHost();
  const s = createScheduler(host);
  s.unstable_scheduleCallback(3, () => {
    s.dispose();
    return assert.fail;
  });
  s.unstable_scheduleCallback(3, assert.fail);
  host.drain();
  assert.equal(host.slicesRun, 1);
});

test('a wrong host gets an error that names the cause', () => {
  assert.throws(() => createScheduler(null), /TypeError.*host\.now/);
  assert.throws(() => createScheduler(timeoutHost), /TypeError.*host\.now/);
  assert.throws(() => createScheduler({ ...virtualHost(), setTimer: 1 }), /host\.setTimer/);
  assert.throws(() => createScheduler({ ...virtualHost(), now: () => NaN }), /finite number/);
  const host = messageChannelHost();
  const owner = createScheduler(host);
  assert.throws(() => createScheduler(host), /another scheduler/);
  owner.dispose();
});
