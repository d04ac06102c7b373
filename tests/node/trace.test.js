import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as page from 'slicewise';
import { createScheduler } from 'slicewise/create';
import { startTrace, toChromeTrace } from 'slicewise/trace';
import { virtualHost } from '../support/virtual-host.js';

const [IMMEDIATE, USER_BLOCKING, NORMAL, , IDLE] = [1, 2, 3, 4, 5];

function traced(options) {
  const host = virtualHost();
  const scheduler = createScheduler(host);
  const trace = startTrace({ scheduler, ...options });
  const schedule = scheduler.unstable_scheduleCallback;
  const work = (priority, cost, more) => schedule(priority, () => host.spend(cost), more);
  return { host, scheduler, trace, schedule, work };
}

const column = (entries, field) => entries.map((entry) => entry[field]);

test('a recording has every slice and run, with their times', () => {
  const { host, trace, schedule, work } = traced();
  work(IDLE, 3);
  schedule(NORMAL, function list() {
    host.spend(3);
  });
  work(USER_BLOCKING, 3);
  host.drain();

  const { slices, runs, dropped } = trace.stop();
  assert.deepEqual(slices, [
    { start: 0, end: 6, endedBy: 'time' },
    { start: 6, end: 9, endedBy: 'empty' },
  ]);
  assert.deepEqual(column(runs, 'priority'), [USER_BLOCKING, NORMAL, IDLE]);
  assert.deepEqual(runs[1], {
    id: 2,
    name: 'list',
    priority: NORMAL,
    readyAt: 0,
    deadline: 5000,
    start: 3,
    end: 6,
    overdue: false,
    outcome: 'done',
  });
  assert.equal(dropped, 0);
});

test('continuations, paint requests and errors are told apart', () => {
  const { host, scheduler, trace, schedule, work } = traced();
  schedule(NORMAL, () => scheduler.unstable_requestPaint);
  schedule(NORMAL, () => {
    host.spend(2);
    throw new Error('broken');
  });
  work(NORMAL, 1);
  assert.throws(() => host.drain(), /broken/);
  host.drain();

  const { slices, runs } = trace.stop();
  assert.deepEqual(column(slices, 'endedBy'), ['continuation', 'paint', 'error', 'empty']);
  assert.deepEqual(column(runs, 'id'), [1, 1, 2, 3]);
  assert.deepEqual(column(runs, 'outcome'), ['continues', 'done', 'threw', 'done']);
  assert.equal(runs[2].end - runs[2].start, 2);
});

test('overdue, delayed, cancelled and oddly prioritised tasks are recorded as they ran', () => {
  const { host, scheduler, trace, work } = traced();
  work(IMMEDIATE, 1);
  work('2', 1, { delay: 100 });
  scheduler.unstable_cancelCallback(work(NORMAL, 1));
  host.drain();
  const runs = trace.stop().runs.map((run) => [run.priority, run.overdue, run.readyAt]);
  assert.deepEqual(runs, [
    [IMMEDIATE, true, 0],
    [NORMAL, false, 100],
  ]);
});

test('a run is named after its callback', () => {
  const { host, trace, schedule } = traced();
  function render() {}
  const oddlyNamed = Object.defineProperty(() => {}, 'name', { value: Symbol('odd') });
  for (const callback of [render.bind(null).bind(null), () => {}, oddlyNamed]) {
    schedule(NORMAL, callback);
  }
  host.drain();
  assert.deepEqual(column(trace.stop().runs, 'name'), ['render', 'anonymous', 'anonymous']);
});

test('a full buffer keeps the latest entries, and counts the rest', () => {
  const { host, trace, work } = traced({ capacity: 5 });
  for (let count = 0; count < 11; count++) work(NORMAL, 5);
  host.drain();
  const { slices, runs, dropped } = trace.stop();
  assert.deepEqual(column(runs, 'id'), [10, 11]);
  assert.deepEqual(column(slices, 'start'), [40, 45, 50]);
  assert.equal(dropped, 17);
});

test('inside a task, a trace can be read, started and stopped', () => {
  const { host, scheduler, trace, schedule, work } = traced();
  let late;
  schedule(NORMAL, () => {
    host.spend(1);
    late = startTrace({ scheduler });
  });
  schedule(NORMAL, () => {
    host.spend(2);
    trace.stop();
  });
  work(NORMAL, 1);
  host.drain();

  assert.deepEqual(column(trace.read().runs, 'outcome'), ['done', 'running']);
  assert.deepEqual(trace.stop().slices, [{ start: 0, end: 3, endedBy: null }]);
  assert.deepEqual(column(late.read().runs, 'id'), [2, 3]);
  assert.deepEqual(late.stop().slices, [{ start: 1, end: 4, endedBy: 'empty' }]);
});

test('a stopped trace costs no reading of the clock', () => {
  function clockReads(prepare) {
    const host = virtualHost();
    let reads = 0;
    const scheduler = createScheduler({ ...host, now: () => reads++ * 0 });
    prepare(scheduler);
    reads = 0;
    scheduler.unstable_scheduleCallback(NORMAL, () => {});
    host.drain();
    return reads;
  }
  const never = clockReads(() => {});
  assert.equal(
    clockReads((scheduler) => startTrace({ scheduler }).stop()),
    never,
  );
  assert.ok(clockReads((scheduler) => startTrace({ scheduler })) > never);
});

test('by default it records the queue of the main entry, and no other', async () => {
  const traces = [startTrace(), startTrace({ scheduler: page })];
  const other = traced();
  other.work(NORMAL, 1);
  other.host.drain();
  await new Promise((resolve) => {
    page.unstable_scheduleCallback(NORMAL, function onThePage() {
      resolve();
    });
  });
  for (const trace of traces) assert.deepEqual(column(trace.stop().runs, 'name'), ['onThePage']);
});

test('the Chrome trace has complete events in microseconds, on named threads', () => {
  const { host, trace, schedule, work } = traced();
  const name = '"</script>\n';
  host.spend(0.1);
  work(USER_BLOCKING, 0.2);
  schedule(
    NORMAL,
    Object.defineProperty(() => host.spend(1.5), 'name', { value: name }),
  );
  host.drain();

  const { traceEvents } = JSON.parse(toChromeTrace(trace.stop()));
  const threads = traceEvents.filter((event) => event.ph === 'M' && event.name === 'thread_name');
  const threadOf = ({ pid, tid }) =>
    threads.find((thread) => thread.pid === pid && thread.tid === tid).args.name;
  const complete = traceEvents.filter((event) => event.ph === 'X');
  assert.deepEqual(
    complete.map((event) => [threadOf(event), event.name, event.ts, event.dur]),
    [
      ['Slices', 'slice', 100, 1700],
      ['UserBlocking', 'anonymous', 100, 200],
      ['Normal', name, 300, 1500],
    ],
  );
  assert.deepEqual(complete[0].args, { endedBy: 'empty' });
});

test('only with devTools does it write to the performance panel', (t) => {
  const timeStamp = t.mock.method(console, 'timeStamp', () => {});
  for (const devTools of [false, true]) {
    const { host, work } = traced({ devTools });
    work(NORMAL, 2);
    host.drain();
  }
  assert.deepEqual(column(timeStamp.mock.calls, 'arguments'), [
    ['anonymous #1', 0, 2, 'Normal', 'Slicewise', 'primary'],
    ['slice (empty)', 0, 2, 'Slices', 'Slicewise', 'secondary-light'],
  ]);
});

test('an entry keeps its microsecond when Chromium cuts its times down to whole ones', (t) => {
  const timeStamp = t.mock.method(console, 'timeStamp', () => {});
  const { host, work } = traced({ devTools: true });
  // 521.901 * 1000 is a little less than 521,901.
  host.spend(521.9);
  work(NORMAL, 0);
  work(NORMAL, 0);
  host.drain();
  const runs = column(timeStamp.mock.calls, 'arguments').filter((call) => call[3] === 'Normal');
  assert.deepEqual(
    runs.flatMap((call) => call.slice(1, 3)).map((time) => Math.trunc(time * 1000)),
    [521_900, 521_901, 521_901, 521_902],
  );
});

test('bad input is refused with its cause', () => {
  for (const capacity of [0, -1, 1.5, '10', NaN, Infinity, 1_000_001]) {
    assert.throws(() => startTrace({ capacity }), /capacity must be a whole number from 1/);
  }
  for (const scheduler of [{}, null, 3]) {
    assert.throws(() => startTrace({ scheduler }), /must come from createScheduler/);
  }
  for (const options of [null, 100, createScheduler(virtualHost())]) {
    assert.throws(() => startTrace(options), /expected options, such as \{ scheduler \}/);
  }
  assert.throws(() => startTrace({ devtools: true }), /options\.devtools is unknown.*devTools/);
  assert.throws(() => toChromeTrace(traced().trace), /expected a recording/);
});
