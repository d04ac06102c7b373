// What the page teaches, on a virtual clock.
import assert from 'node:assert/strict';
import { beforeEach, test } from 'node:test';
import { createScheduler } from 'slicewise/create';
import { virtualHost } from '../support/virtual-host.js';

const [Immediate, UserBlocking, Normal, Low, Idle] = [1, 2, 3, 4, 5];
let host;
let s;
let log;

beforeEach(() => {
  host = virtualHost();
  s = createScheduler(host);
  log = [];
});

/** Schedules a task that takes `cost` and logs its name, with "!" when it is overdue. */
function job(priority, name, { cost = 0, delay } = {}) {
  const work = (overdue) => {
    log.push(overdue ? `${name}!` : name);
    host.spend(cost);
  };
  return s.unstable_scheduleCallback(priority, work, { delay });
}

/** Runs the host dry, and returns what each slice logged. */
function slices() {
  const result = [];
  while (host.step()) if (log.length > 0) result.push(log.splice(0).join(' '));
  return result;
}

function processOrders(count, sliced) {
  let done = 0;
  s.unstable_scheduleCallback(Normal, function work() {
    for (; done < count; done++) {
      if (sliced && s.unstable_shouldYield()) return work;
      host.spend(1);
    }
  });
  host.drain();
  assert.equal(done, count);
  return host.slicesRun;
}

test('300 orders in one go take one slice', () => assert.equal(processOrders(300, false), 1));
test('300 orders in slices take 60', () => assert.equal(processOrders(300, true), 60));
test('a report of 200 rows takes 40 slices', () => assert.equal(processOrders(200, true), 40));

test('a frame rate sets the slice length', () => {
  s.unstable_forceFrameRate(50);
  assert.equal(processOrders(300, true), 15);
});

test('a chain of continuations makes one host task a step', () => {
  let steps = 0;
  s.unstable_scheduleCallback(Normal, function step() {
    return ++steps < 50 ? step : null;
  });
  host.drain();
  assert.deepEqual([steps, host.slicesRun], [50, 50]);
});

test('a chain of new tasks fits in one slice', () => {
  let steps = 0;
  s.unstable_scheduleCallback(Normal, function step() {
    if (++steps < 50) s.unstable_scheduleCallback(Normal, step);
  });
  host.drain();
  assert.deepEqual([steps, host.slicesRun], [50, 1]);
});

test('five jobs run after their handler, by deadline', () => {
  const jobs = { Idle, Normal, Low, UserBlocking, Immediate };
  for (const [name, priority] of Object.entries(jobs)) job(priority, name);
  log.push('handler-end');
  assert.deepEqual(slices(), ['handler-end Immediate! UserBlocking Normal Low Idle']);
});

test('six tasks have their start, deadline and sort index', () => {
  const tasks = [1, 2, 3, 4, 5].map((priority) => job(priority, 'task'));
  const delayed = job(Normal, 'delayed', { delay: 1000 });
  assert.deepEqual(
    [...tasks, delayed].map((task) => [task.startTime, task.expirationTime, task.sortIndex]),
    [
      [0, -1, -1],
      [0, 250, 250],
      [0, 5000, 5000],
      [0, 10000, 10000],
      [0, 1073741823, 1073741823],
      [1000, 6000, 1000],
    ],
  );
  host.drain();
  assert.deepEqual(
    { ...delayed },
    {
      id: 6,
      callback: null,
      priorityLevel: 3,
      startTime: 1000,
      expirationTime: 6000,
      sortIndex: 6000,
    },
  );
});

test('a Normal task from 4,800 ms ago goes before a new UserBlocking one', () => {
  job(Normal, 'old');
  host.spend(4800);
  job(UserBlocking, 'new');
  assert.deepEqual(slices(), ['old new']);
});

test('after five seconds a UserBlocking task gets 5250, and the overdue one stays ahead', () => {
  job(Normal, 'first');
  job(Low, 'second');
  job(Idle, 'third');
  host.spend(5000);
  assert.equal(job(UserBlocking, 'urgent').sortIndex, 5250);
  assert.deepEqual(slices(), ['first! urgent second third']);
});

test('equal deadlines go to the smaller id', () => {
  host.spend(100);
  const tasks = [job(Normal, '1'), job(UserBlocking, '2'), job(UserBlocking, '3')];
  assert.deepEqual(
    tasks.map((task) => task.sortIndex),
    [5100, 350, 350],
  );
  assert.deepEqual(slices(), ['2 3 1']);
});

test('of three 3 ms tasks, two run in the first slice', () => {
  job(UserBlocking, 'a', { cost: 3 });
  job(Normal, 'b', { cost: 3 });
  job(Idle, 'c', { cost: 3 });
  assert.deepEqual(slices(), ['a b', 'c']);
});

test('overdue tasks run on when the slice is used up', () => {
  job(Immediate, 'a', { cost: 10 });
  job(Immediate, 'b', { cost: 10 });
  job(Normal, 'c');
  assert.deepEqual(slices(), ['a! b!', 'c']);
});

test('a paint request ends the slice, and the next one clears it', () => {
  s.unstable_scheduleCallback(Normal, () => {
    s.unstable_requestPaint();
    log.push(`yield=${s.unstable_shouldYield()}`);
  });
  job(Normal, 'b');
  job(Normal, 'c');
  assert.deepEqual(slices(), ['yield=true', 'b c']);
});

test('a delayed task joins in the middle of a slice', () => {
  job(UserBlocking, 'delayed', { delay: 2 });
  job(Normal, 'a', { cost: 2 });
  job(Normal, 'b');
  assert.deepEqual(slices(), ['a delayed b']);
});

test('a task that cancels itself and returns a continuation goes on', () => {
  const task = s.unstable_scheduleCallback(Normal, () => {
    s.unstable_cancelCallback(task);
    return () => void log.push('continued');
  });
  assert.deepEqual(slices(), ['continued']);
});

test('a null callback cancels, and a replaced one runs', () => {
  job(Normal, 'cleared').callback = null;
  job(Normal, 'original').callback = () => void log.push('replacement');
  assert.deepEqual(slices(), ['replacement']);
});

test('cancelling a finished task, or a stranger, harms no other', () => {
  const finished = job(Normal, 'finished');
  assert.deepEqual(slices(), ['finished']);
  job(Normal, 'same slot');
  s.unstable_cancelCallback(finished);
  s.unstable_cancelCallback({});
  s.unstable_cancelCallback(createScheduler(virtualHost()).unstable_scheduleCallback(3, () => {}));
  assert.deepEqual(slices(), ['same slot']);
});

test('an error ends the slice and reaches the host; the rest runs in the next', () => {
  const error = new Error('mine');
  s.unstable_scheduleCallback(UserBlocking, () => {
    throw error;
  });
  job(Normal, 'rest');
  assert.throws(host.runSlice, (thrown) => thrown === error);
  assert.deepEqual([log, s.unstable_getCurrentPriorityLevel()], [[], Normal]);
  assert.deepEqual(slices(), ['rest']);
});

test('wrapCallback passes on this, the arguments and the result', () => {
  const wrapped = s.unstable_runWithPriority(Low, () =>
    s.unstable_wrapCallback(function (...args) {
      return [this, args, s.unstable_getCurrentPriorityLevel()];
    }),
  );
  assert.deepEqual(wrapped.call('self', 1, 2), ['self', [1, 2], Low]);
});
