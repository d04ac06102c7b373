// Our own scheduler of `slicewise/standard`, beside the queue's other work. tests/browser-jobs compares its order with
// Chromium's.
import assert from 'node:assert/strict';
import { AsyncLocalStorage } from 'node:async_hooks';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import {
  drain,
  host,
  scheduler as main,
  outcomeOf,
  tasks,
  turn,
  watch,
} from '../support/virtual-page.js';

const standard = await import('slicewise/standard');
const { startTrace } = await import('slicewise/trace');
const { cancelIdleCallback, install, requestIdleCallback, scheduler } = standard;
const { TaskController, TaskSignal } = standard;
const { JobController, run, whenIdle } = tasks;
const { unstable_getCurrentPriorityLevel: currentPriority, unstable_scheduleCallback: schedule } =
  main;

function* working(milliseconds) {
  for (let count = 0; count < milliseconds; count++) yield host.spend(1);
}

async function yielding(milliseconds) {
  for (let count = 0; count < milliseconds; count++) {
    host.spend(1);
    await scheduler.yield();
  }
}

function inProcess(source) {
  const code = `const { scheduler, requestIdleCallback, TaskController, TaskSignal } = require('slicewise/standard');${source}`;
  const { stdout, stderr } = spawnSync(process.execPath, ['--expose-gc', '-e', code], {
    timeout: 120_000,
  });
  return `${stdout}${stderr}`.trim();
}

test('a delayed task joins the others when its delay is over, at the priority it has then', async () => {
  const began = host.time;
  const log = [];
  const note = (name) => () => log.push(`${name} at ${host.time - began}`);
  const [controller, aborter] = [new TaskController(), new AbortController()];
  scheduler.postTask(note('late'), { delay: 50, priority: 'user-blocking' });
  scheduler.postTask(note('delayed'), { delay: 5 });
  scheduler.postTask(note('hurried'), { delay: 8, signal: controller.signal });
  const aborted = watch(scheduler.postTask(assert.fail, { delay: 1e6, signal: aborter.signal }));
  scheduler.postTask(() => host.spend(10));
  scheduler.postTask(note('plain'));
  controller.setPriority('user-blocking');
  aborter.abort('stop');
  const idle = whenIdle().then(note('idle'));
  await outcomeOf(idle);
  assert.deepEqual(log, [
    'hurried at 10',
    'plain at 10',
    'delayed at 10',
    'late at 50',
    'idle at 50',
  ]);
  assert.deepEqual(aborted, { error: 'stop' });
});

test("a JobController's priorities count as the nearest of the three", async () => {
  const log = [];
  for (const priority of ['idle', 'low', 'background', 3, 'user-blocking', 'immediate']) {
    const controller = new JobController();
    const follower = TaskSignal.any([], { priority: controller.signal });
    const note = () => log.push(`${priority}: ${follower.priority}`);
    scheduler.postTask(note, { signal: controller.signal });
    controller.setPriority(priority);
  }
  await drain();
  assert.deepEqual(log, [
    'user-blocking: user-blocking',
    'immediate: user-blocking',
    '3: user-visible',
    'idle: background',
    'low: background',
    'background: background',
  ]);
});

test('a TaskController steers a job, also through a proxy of a JobController', async () => {
  for (const controller of [new TaskController(), new Proxy(new JobController(), {})]) {
    const { signal } = controller;
    const levels = [
      run(currentPriority, { signal }),
      scheduler.postTask(currentPriority, { signal }),
    ];
    controller.setPriority('user-blocking');
    assert.deepEqual(await outcomeOf(Promise.all(levels)), { value: [2, 2] });
    const job = run(assert.fail, { signal });
    controller.abort('stop');
    assert.deepEqual(await outcomeOf(job), { error: 'stop' });
  }
});

test("setPriority throws what a JobController's handler throws, after the work has moved", async () => {
  const controller = new JobController();
  const { signal } = controller;
  signal.onprioritychange = () => assert.fail('from the handler');
  const levels = [
    run(currentPriority, { signal }),
    scheduler.postTask(currentPriority, { signal }),
  ];
  assert.throws(() => controller.setPriority('user-blocking'), /from the handler/);
  assert.deepEqual(await outcomeOf(Promise.all(levels)), { value: [2, 2] });
});

test('yield takes the priority and the signal of a job, and loses them at another await', async () => {
  const controller = new JobController({ priority: 'user-blocking' });
  const log = [];
  async function work() {
    await scheduler.yield();
    log.push(currentPriority());
    controller.abort('stop');
    await scheduler.yield().catch((reason) => log.push(reason));
    await new Promise(queueMicrotask);
    await scheduler.yield();
    log.push(currentPriority());
  }
  await outcomeOf(run(work, { signal: controller.signal }));
  await drain();
  assert.deepEqual(log, [2, 'stop', 3]);
});

test("yield keeps a job's signal after a yieldIfNeeded at another priority", async () => {
  const controller = new AbortController();
  let outcome;
  async function work() {
    await tasks.yieldIfNeeded({ priority: 'low' });
    outcome = watch(scheduler.yield());
    controller.abort('stop');
  }
  await outcomeOf(run(work, { signal: controller.signal }));
  assert.deepEqual(outcome, { error: 'stop' });
});

for (const [name, start] of Object.entries({
  'a loop on yield': () => yielding(200),
  'a backlog of tasks': () =>
    Promise.all(Array.from({ length: 200 }, () => scheduler.postTask(() => host.spend(1)))),
})) {
  test(`${name} lets urgent work go first, and shares the thread with React and jobs`, async () => {
    const posted = watch(start());
    const long = run(working(40)).then(() => ({ ...posted }));
    for (let count = 0; count < 10; count++) await turn();
    const began = host.time;
    const waited = () => host.time - began;
    const render = new Promise((resolve) => schedule(3, () => resolve(waited())));
    const urgent = run(waited, { priority: 'user-blocking' });
    const outcome = watch(Promise.all([urgent, render, long]));
    assert.ok(Math.max(...(await drain())) <= 6);
    const [urgentWait, renderWait, postedWhenLongEnded] = outcome.value;
    assert.deepEqual([urgentWait, postedWhenLongEnded], [0, {}]);
    assert.ok(renderWait <= 6, `${renderWait} ms`);
  });
}

test('a trace shows tasks, continuations and idle callbacks by their names', async () => {
  const trace = startTrace();
  scheduler.postTask(async function save() {
    host.spend(6);
    await scheduler.yield();
    host.spend(1);
  });
  requestIdleCallback(function prefetch() {
    host.spend(2);
  });
  await drain();
  const runs = trace
    .stop()
    .runs.map((each) => `${each.name} ${each.end - each.start} ${each.outcome}`);
  assert.deepEqual(runs, ['save 6 done', 'save 1 waits', 'prefetch 2 done']);
});

test("tasks and idle callbacks keep their caller's AsyncLocalStorage", async () => {
  const storage = new AsyncLocalStorage();
  const seen = [];
  const note = () => seen.push(storage.getStore());
  for (const id of [1, 2]) storage.run(id, () => scheduler.postTask(note));
  for (const id of [3, 4]) storage.run(id, () => requestIdleCallback(note));
  await drain();
  assert.deepEqual(seen, [1, 2, 3, 4]);
});

test('idle callbacks run last and in order, with 50 ms as their deadline', async () => {
  const began = host.time;
  const log = [];
  requestIdleCallback(
    (deadline) => {
      log.push([host.time - began, deadline.didTimeout, deadline.timeRemaining()]);
      cancelIdleCallback(cancelled);
      requestIdleCallback(() => log.push(`the next period at ${host.time - began}`));
      host.spend(2);
      log.push(deadline.timeRemaining());
    },
    { timeout: 1000 },
  );
  const cancelled = requestIdleCallback(assert.fail, { timeout: 500 });
  requestIdleCallback(() => log.push('second'));
  schedule(4, () => host.spend(3));
  await drain();
  assert.deepEqual(log, [[3, false, 50], 48, 'second', 'the next period at 53']);
});

test('an idle callback runs after background tasks, their continuations and all microtasks', async () => {
  const log = [];
  requestIdleCallback(() => queueMicrotask(() => log.push('microtask of the first')));
  requestIdleCallback(() => log.push('second'));
  const priority = 'background';
  scheduler.postTask(() => yielding(20), { priority }).then(() => log.push('long task'));
  scheduler.postTask(() => log.push('plain task'), { priority });
  await drain();
  assert.deepEqual(log, ['long task', 'plain task', 'microtask of the first', 'second']);
});

test('a change of priority counts at once, also from within the slice of the next task', async () => {
  const log = [];
  const controller = new TaskController();
  schedule(2, () => controller.setPriority('background'));
  scheduler.postTask(() => log.push('slowed'), { signal: controller.signal });
  scheduler.postTask(() => log.push('plain'));
  await drain();
  assert.deepEqual(log, ['plain', 'slowed']);
});

test('an idle callback overtakes a background job, and times out behind more urgent ones', async () => {
  for (const [priority, expected] of [
    ['background', { waited: 0, didTimeout: false, left: 5 }],
    ['user-blocking', { waited: 30, didTimeout: true, left: 0 }],
  ]) {
    run(working(100), { priority });
    await turn();
    const began = host.time;
    const calls = [];
    const note = ({ didTimeout, timeRemaining }) =>
      calls.push({ waited: host.time - began, didTimeout, left: timeRemaining() });
    requestIdleCallback(note, { timeout: 30 });
    await drain();
    assert.deepEqual(calls, [expected]);
  }
});

test('install defines what is missing, and background jobs do not wait on it', async (t) => {
  const { install: _, default: __, ...globals } = standard;
  t.after(() => Object.keys(globals).map((name) => delete globalThis[name]));
  globalThis.scheduler = Object.freeze({ ofTheApp: true });
  install();
  assert.deepEqual(globalThis.scheduler, { ofTheApp: true });
  const older = { postTask() {} };
  globalThis.scheduler = older;
  install();
  assert.deepEqual([globalThis.scheduler, older.yield], [older, scheduler.yield]);
  delete globalThis.scheduler;
  install();
  install({ replace: true });
  for (const [name, value] of Object.entries(globals)) assert.equal(globalThis[name], value);
  const priority = 'background';
  const work = [
    run(currentPriority, { priority }),
    scheduler.postTask(currentPriority, { priority }),
  ];
  assert.deepEqual(await outcomeOf(Promise.all(work)), { value: [5, 5] });
  assert.throws(() => install({ force: true }), /install: options.force is unknown/);
  assert.throws(() => install({ replace: 1 }), /options.replace must be a boolean/);
});

test('background work does not wait on a global that wraps or copies the scheduler', async (t) => {
  t.after(() => delete globalThis.scheduler);
  const wrapper = { postTask: (callback, options) => scheduler.postTask(callback, options) };
  for (globalThis.scheduler of [wrapper, { ...scheduler }]) {
    assert.deepEqual(await outcomeOf(run(currentPriority, { priority: 'background' })), {
      value: 5,
    });
  }
});

test('install replaces a shim that a classic script declared with var', () => {
  const output = inProcess(`
    const standard = require('slicewise/standard');
    require('node:vm').runInThisContext('var cancelIdleCallback = clearTimeout');
    standard.install({ replace: true });
    console.log(cancelIdleCallback === standard.cancelIdleCallback);`);
  assert.equal(output, 'true');
});

test("an idle callback's error is uncaught, the next callback runs, and Node exits", () => {
  const output = inProcess(`
    process.on('uncaughtException', (error) => console.log(error));
    requestIdleCallback(() => { throw 'thrown'; }, { timeout: 1e6 });
    requestIdleCallback(() => console.log('next'));`);
  assert.equal(output, 'thrown\nnext');
});

test('memory stays flat over many tasks that follow one signal, with failures among them', () => {
  const output = inProcess(`
    const { signal } = new TaskController();
    async function heapAfter(count) {
      for (let index = 0; index < count; index++) {
        const own = new AbortController();
        const options = { signal: index % 2 ? signal : own.signal, delay: index % 4 ? 0 : 1e6 };
        const task = scheduler.postTask(index % 3 ? () => scheduler.yield() : () => { throw 1; }, options);
        TaskSignal.any([], { priority: signal });
        own.abort(0);
        await task.catch(() => {});
      }
      for (let round = 0; round < 3; round++) await new Promise((resolve) => setTimeout(resolve, 5, gc()));
      return process.memoryUsage().heapUsed;
    }
    heapAfter(5000).then(async (before) => console.log(await heapAfter(5000) - before));`);
  assert.ok(Number(output) < 400_000, output);
});
