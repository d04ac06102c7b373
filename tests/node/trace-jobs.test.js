// What a trace shows of jobs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drain, host, outcomeOf, scheduler, tasks, turn, watch } from '../support/virtual-page.js';

const { startTrace, summarize } = await import('slicewise/trace');
const { filter, forEach, forEachRange, JobController, latest, map, run, sort, yieldIfNeeded } =
  tasks;
const twelve = Array.from({ length: 12 }, (_, index) => index);
const column = (entries, field) => entries.map((entry) => entry[field]);
const lengths = (entries) => entries.map(({ start, end }) => end - start);
const distinct = (values) => [...new Set(values)];

/** So that nothing is left of the slices before. */
async function startAfresh() {
  await outcomeOf(run(() => {}));
  host.spend(100);
}

async function record(start, options) {
  await startAfresh();
  const trace = startTrace(options);
  const outcome = await outcomeOf(Promise.resolve(start()));
  assert.ifError(outcome.error);
  return trace.stop();
}

function spend() {
  host.spend(1);
}
async function spendLater() {
  spend();
}
function* steps() {
  for (const _ of twelve.slice(1)) yield spend();
  spend();
}
async function* asyncSteps() {
  yield* steps();
}
async function yielding(options) {
  for (const _ of twelve) spend(await yieldIfNeeded(options));
}

/** Each works for 12 ms. */
const JOBS = [
  ['spend', (options) => forEach(twelve, spend, options)],
  ['spendLater', (options) => map(twelve, spendLater, options)],
  ['spend', (options) => filter(ReadableStream.from(twelve), spend, options)],
  ['steps', (options) => forEach([1], steps, options)],
  ['steps', (options) => run(steps.bind(null), options)],
  ['anonymous', (options) => run(steps(), options)],
  ['asyncSteps', (options) => run(asyncSteps, options)],
  ['yielding', (options) => run(yielding, options)],
  ['yieldIfNeeded', yielding],
  ['anonymous', (options) => forEachRange(12, (from, to) => host.spend(to - from), options)],
];

test('the runs of a job have one id and its name, cover its work, and none is empty', async () => {
  for (const [usualName, start] of JOBS) {
    for (const name of [undefined, 'given']) {
      const { runs, slices } = await record(() => start({ name }));
      assert.deepEqual(distinct(column(runs, 'name')), [name ?? usualName]);
      assert.equal(distinct(column(runs, 'id')).length, 1, usualName);
      assert.deepEqual(lengths(runs), [5, 5, 2], usualName);
      assert.deepEqual(lengths(slices), [5, 5, 2], usualName);
    }
  }
});

test('a sort is named after its comparison, and latest after its generator', async () => {
  const byCost = (a, b) => a - b;
  const { runs } = await record(() => [sort([2, 1], byCost), sort([2, 1]), latest(steps)()]);
  assert.deepEqual(distinct(column(runs, 'name')), ['byCost', 'sort', 'steps']);
});

test('a run tells how its turn ended, and since when the job was ready', async () => {
  const pause = () => new Promise((resolve) => host.setTimer(resolve, 100));
  const { runs, slices } = await record(() => forEach([steps, pause, spend], (call) => call()));
  assert.deepEqual(column(runs, 'outcome'), ['pauses', 'pauses', 'waits', 'done']);
  assert.deepEqual(column(slices, 'endedBy').slice(0, 3), ['job', 'job', 'job']);
  assert.deepEqual(
    runs.map(({ readyAt }) => readyAt - runs[0].start),
    [0, 5, 10, 112],
  );
});

test('a job keeps its id when its priority changes', async () => {
  const controller = new JobController({ priority: 'low' });
  const trace = startTrace();
  run(steps, { signal: controller.signal });
  await turn();
  controller.setPriority('user-blocking');
  await drain();
  const { runs } = trace.stop();
  assert.deepEqual(column(runs, 'priority'), [4, 2, 2]);
  assert.equal(distinct(column(runs, 'id')).length, 1);
});

test('the time after each yieldIfNeeded goes to its own name', async () => {
  const recording = await record(() =>
    run(async function load() {
      spend();
      await yieldIfNeeded({ name: 'parse' });
      host.spend(30);
      await yieldIfNeeded({ name: 'index' });
      host.spend(2);
      await yieldIfNeeded();
      host.spend(2);
    }),
  );
  assert.deepEqual(
    summarize(recording).map(({ name, runs, total }) => [name, runs, total]),
    [
      ['parse', 1, 30],
      ['index', 1, 4],
      ['load', 1, 1],
    ],
  );
});

test('other microtasks before woken code are not its time, and leave no empty run', async () => {
  const { runs } = await record(async () => {
    scheduler.unstable_scheduleCallback(2, function plain() {
      spend();
      Promise.resolve().then(spend);
    });
    await yieldIfNeeded({ name: 'woken' });
    host.spend(2);
  });
  assert.deepEqual(
    [column(runs, 'name'), lengths(runs)],
    [
      ['plain', 'woken'],
      [1, 2],
    ],
  );
});

test('a summary finds the slow job among others, and what had to wait for it', async () => {
  const recording = await record(() => [
    forEach([1, 40, 1], (cost) => host.spend(cost), { name: 'slow' }),
    run(steps),
    yielding({ name: 'async' }),
  ]);
  const [slowest, ...others] = summarize(recording);
  assert.deepEqual([slowest.name, slowest.total, slowest.longest], ['slow', 42, 41]);
  assert.deepEqual(column(others, 'total'), [12, 12]);
  assert.deepEqual(column(others, 'longestWait'), [41, 46]);
});

test('tracing changes nothing that runs, even where reading a name throws', async () => {
  async function play() {
    await startAfresh();
    const began = host.time;
    const log = [];
    const nameless = (label) =>
      Object.defineProperty(() => void spend(log.push(`${label} ${host.time - began}`)), 'name', {
        get: assert.fail,
      });
    scheduler.unstable_scheduleCallback(3, () => nameless('continuation'));
    scheduler.unstable_scheduleCallback(3, nameless('task'));
    const jobs = [
      run(nameless('run')),
      sort([1, 2], nameless('sort')),
      forEach(twelve, nameless('forEach')),
      ...JOBS.map(([, start], index) => start().then(nameless(`job ${index}`))),
    ];
    const outcome = watch(Promise.all(jobs));
    const turns = await drain();
    return { log, turns, outcome };
  }
  const untraced = await play();
  const trace = startTrace();
  assert.deepEqual(await play(), untraced);
  assert.equal(untraced.log.length, 16 + JOBS.length);
  assert.equal(trace.stop().runs[0].name, 'anonymous');
});

test("the performance panel gets a job's runs at their full length, in order", async (t) => {
  const timeStamp = t.mock.method(console, 'timeStamp', () => {});
  const { runs } = await record(() => [yielding(), run(steps)], { devTools: true });
  await new Promise((resolve) => setTimeout(resolve, 0));
  const written = column(timeStamp.mock.calls, 'arguments').filter((call) => call[3] === 'Normal');
  assert.deepEqual(
    written.map((call) => call.slice(0, 3)),
    runs.map(({ name, id, start, end }) => [`${name} #${id}`, start, end]),
  );
});
