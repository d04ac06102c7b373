// The main entry in surroundings that are odd, partial or broken.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createScheduler, messageChannelHost } from 'slicewise/create';
import { freshLoad, globalsOf } from '../support/fresh-load.js';
import { virtualHost } from '../support/virtual-host.js';

function load(overrides = () => ({})) {
  const host = virtualHost();
  const globals = { ...globalsOf(host), ...overrides(host) };
  const s = freshLoad('slicewise', globals);
  const log = [];
  const job = (name, delay) => s.unstable_scheduleCallback(3, () => void log.push(name), { delay });
  return { host, globals, s, log, job };
}

/** The least that a test double offers: no ref, start or close, and no event. */
function minimalChannel(host, posted = []) {
  return class {
    port1 = {};
    port2 = {
      postMessage: () => {
        posted.push('message');
        host.requestSlice(() => this.port1.onmessage());
      },
    };
  };
}

test('setImmediate is preferred to a MessageChannel', () => {
  const posted = [];
  const { host, log, job } = load((host) => ({ MessageChannel: minimalChannel(host, posted) }));
  job('ran');
  host.drain();
  assert.deepEqual([log, posted], [['ran'], []]);
});

test('without setImmediate, a minimal MessageChannel starts the slices', () => {
  const posted = [];
  const { host, log, job } = load((host) => ({
    setImmediate: undefined,
    MessageChannel: minimalChannel(host, posted),
  }));
  job('a');
  job('b');
  host.drain();
  assert.deepEqual([log, posted], [['a', 'b'], ['message']]);
});

const brokenChannels = {
  'is missing': undefined,
  'has no ports': class {},
  throws: class {
    constructor() {
      throw new Error('denied');
    }
  },
};
for (const [fault, MessageChannel] of Object.entries(brokenChannels)) {
  test(`timers take over when MessageChannel ${fault}`, () => {
    const { host, log, job } = load(() => ({ setImmediate: undefined, MessageChannel }));
    job('ran');
    assert.equal(host.timers.size, 1);
    host.drain();
    assert.deepEqual(log, ['ran']);
  });
}

function refuse() {
  throw new Error('setImmediate is not supported in this runtime');
}

test('a setImmediate that throws gives way to a MessageChannel', () => {
  const posted = [];
  const { host, s, log, job } = load((host) => ({
    setImmediate: refuse,
    MessageChannel: minimalChannel(host, posted),
  }));
  s.unstable_scheduleCallback(3, () => () => void log.push('continued'));
  job('delayed', 10);
  host.drain();
  assert.deepEqual([log, posted.length], [['continued', 'delayed'], 3]);
});

test('a setImmediate that throws gives way to timers where there is no MessageChannel', () => {
  const { host, log, job } = load(() => ({ setImmediate: refuse, MessageChannel: undefined }));
  job('ran');
  host.drain();
  assert.deepEqual(log, ['ran']);
});

test("a task's error is not taken for that of a setImmediate which runs it at once", () => {
  const { s } = load(() => ({ setImmediate: (run) => run() }));
  assert.throws(() => s.unstable_scheduleCallback(3, refuse), /not supported/);
});

test('in React Native the slices start from timers, since its setImmediate is a microtask', () => {
  const { host, log, job } = load(() => ({ navigator: { product: 'ReactNative' } }));
  job('ran');
  assert.deepEqual([host.slices.length, host.timers.size], [0, 1]);
  host.drain();
  assert.deepEqual(log, ['ran']);
});

test("in Node, a timer that is due runs within two of a MessageChannel's slices", async () => {
  const s = createScheduler(messageChannelHost());
  const slicesFirst = await new Promise((resolve) => {
    let slices = 0;
    const spin = () => (++slices < 2000 ? spin : null);
    s.unstable_scheduleCallback(3, () => {
      setTimeout(() => resolve(slices), 1);
      for (const due = performance.now() + 3; performance.now() < due; );
      return spin;
    });
  });
  s.dispose();
  assert.ok(slicesFirst <= 2, `${slicesFirst} slices`);
});

test('the globals are captured at import', () => {
  const { host, globals, log, job } = load();
  Object.assign(globals, { setImmediate: assert.fail, setTimeout: assert.fail, performance: null });
  job('delayed', 10);
  job('now');
  host.drain();
  assert.deepEqual(log, ['now', 'delayed']);
});

for (const performance of [undefined, null, {}]) {
  test(`Date is the clock when performance is ${JSON.stringify(performance)}`, () => {
    const { host, s } = load((host) => ({ performance, Date: { now: () => 1e12 + host.time } }));
    host.spend(42);
    assert.equal(s.unstable_now(), 42);
  });
}

test('timers that are missing at import are used once they exist, and nothing is lost', () => {
  const none = { setImmediate: undefined, MessageChannel: undefined };
  const { host, globals, log, job } = load(() => ({
    ...none,
    setTimeout: undefined,
    clearTimeout: undefined,
  }));
  assert.throws(() => job('delayed early', 30), /setTimeout/);
  assert.throws(() => job('early'), /setTimeout/);
  Object.assign(globals, globalsOf(host), none);
  job('late');
  host.drain();
  assert.deepEqual(log, ['early', 'late', 'delayed early']);
});

test('at most one host timer is alive through 100 bursts', () => {
  const { host, log, job } = load();
  job('delayed', 1000);
  for (let burst = 0; burst < 100; burst++) {
    job('burst');
    host.wait(1);
    assert.equal(host.timers.size, 1);
  }
  host.drain();
  assert.deepEqual([log.length, log.at(-1), host.time], [101, 'delayed', 1000]);
});

test('a delay past 2^31 ms waits in one quiet timer at a time', () => {
  const { host, log, job } = load();
  job('late', 2 ** 31 + 1_000_000);
  const delays = () => [...host.timers].map((timer) => timer.delay);
  assert.deepEqual(delays(), [2 ** 31 - 1]);
  host.step();
  assert.deepEqual([delays(), log], [[1_000_001], []]);
  host.drain();
  assert.deepEqual([log, host.time], [['late'], 2 ** 31 + 1_000_000]);
});

test('a debounce keeps its host timer, and still runs on time', () => {
  let timersSet = 0;
  const { host, s, log, job } = load((host) => ({
    setTimeout: (...args) => ++timersSet && host.setTimer(...args),
  }));
  let task = job(0, 100);
  for (let key = 1; key <= 50; key++) {
    host.wait(1);
    s.unstable_cancelCallback(task);
    task = job(key, 100);
  }
  host.drain();
  assert.deepEqual([log, host.time, timersSet], [[50], 150, 2]);
});

test('a host timer that was lost does not hold up later tasks', () => {
  const { host, s, log, job } = load();
  s.unstable_cancelCallback(job('cancelled', 10));
  host.timers.clear();
  host.spend(20);
  job('later', 10);
  host.drain();
  assert.deepEqual(log, ['later']);
});

for (const delay of [5, 10, 20]) {
  test(`a delay of ${delay} ms runs after a test framework has cleared a timer of 10 ms`, () => {
    const { host, s, log, job } = load();
    s.unstable_cancelCallback(job('cancelled', 10));
    job('other');
    host.wait(0);
    host.timers.clear();
    job('delayed', delay);
    host.drain();
    assert.deepEqual([log, host.time], [['other', 'delayed'], delay]);
  });
}

test('a clock that steps back keeps deadline order, and loses no task', () => {
  const { host, log, job } = load();
  host.spend(1000);
  job('before');
  job('delayed before', 10);
  host.spend(-500);
  job('after');
  job('delayed after', 10);
  host.drain();
  assert.deepEqual(log, ['after', 'before', 'delayed after', 'delayed before']);
});

test('a host that re-enters during a task starts no other task', () => {
  const { host, s, log, job } = load();
  job('delayed', 10);
  s.unstable_scheduleCallback(2, () => {
    log.push('dialog opens');
    job('from inside');
    runSlice();
    host.wait(50);
    log.push(`dialog closes at priority ${s.unstable_getCurrentPriorityLevel()}`);
  });
  const [runSlice] = host.slices;
  host.drain();
  assert.deepEqual(log, ['dialog opens', 'dialog closes at priority 2', 'from inside', 'delayed']);
});

test('100,000 errors each arrive unchanged, and the next task runs', () => {
  const { host, s, log, job } = load();
  const errors = Array.from({ length: 100_000 }, (_, index) => ({ index }));
  for (const error of errors) {
    s.unstable_scheduleCallback(3, () => {
      throw error;
    });
  }
  job('after');
  const arrived = errors.filter((error) => {
    try {
      host.runSlice();
      return false;
    } catch (thrown) {
      return thrown === error;
    }
  });
  host.drain();
  assert.deepEqual([arrived.length, log], [errors.length, ['after']]);
});

test('a task that schedules 500,000 more and continues sees each run once', () => {
  const { host, s, log } = load();
  const runs = new Uint8Array(500_000);
  s.unstable_scheduleCallback(3, () => {
    runs.forEach((_, i) => void s.unstable_scheduleCallback(1 + (i % 5), () => void runs[i]++));
    return () => void log.push('continued');
  });
  host.drain();
  assert.deepEqual([new Set(runs), log], [new Set([1]), ['continued']]);
});
