// A task is found by its id, so that a proxy of it, such as Vue makes, cancels it in full.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createScheduler } from 'slicewise/create';
import { virtualHost } from '../support/virtual-host.js';

const Normal = 3;

function setUp() {
  const host = virtualHost();
  const timer = { held: false };
  const { setTimer } = host;
  const hold = (held) => () => Object.assign(timer, { held });
  host.setTimer = (wake, delay) => {
    timer.held = true;
    return Object.assign(setTimer(wake, delay), { ref: hold(true), unref: hold(false) });
  };
  const scheduler = createScheduler(host);
  const ran = [];
  return {
    host,
    timer,
    ran,
    schedule: (name, delay) =>
      new Proxy(
        scheduler.unstable_scheduleCallback(Normal, () => void ran.push(name), { delay }),
        {},
      ),
    cancel: scheduler.unstable_cancelCallback,
    runOthers(count) {
      for (let done = 0; done < count; done++) {
        scheduler.unstable_scheduleCallback(Normal, () => {});
        host.wait(0);
      }
    },
  };
}

for (const others of [0, 1000, 1030, 5000]) {
  test(`a proxy cancels its task and releases the timer, ${others} tasks later`, () => {
    const { host, timer, ran, schedule, cancel, runOthers } = setUp();
    const first = schedule('first', 100);
    const second = schedule('second', 200);
    runOthers(others);
    cancel(first);
    assert.equal(timer.held, true);
    runOthers(others);
    cancel(second);
    assert.equal(timer.held, false);
    host.drain();
    assert.deepEqual(ran, []);
  });

  test(`a cancelled task's proxy spares the task that took its place, ${others} tasks later`, () => {
    const { host, ran, schedule, cancel, runOthers } = setUp();
    const cancelled = schedule('cancelled', 100);
    runOthers(others);
    cancel(cancelled);
    const names = ['a', 'b', 'c'];
    for (const name of names) schedule(name, 50);
    cancel(cancelled);
    host.drain();
    assert.deepEqual(ran, names);
  });
}
