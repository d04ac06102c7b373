// JobController, and the browser's names for priorities.
import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { test } from 'node:test';
import polyfill from 'abort-controller';
import { freshLoad } from '../support/fresh-load.js';
import {
  drain,
  host,
  microtasks,
  outcomeOf,
  scheduler,
  tasks,
  turn,
  watch,
} from '../support/virtual-page.js';

const { filter, forEach, forEachRange, JobController, map, run, sort, whenIdle, yieldIfNeeded } =
  tasks;
const { unstable_getCurrentPriorityLevel: currentPriority } = scheduler;

/** Every way to start a job. Each calls `step` ten times or more. */
const ten = () => Array.from({ length: 10 }, (_, index) => -index);
const STARTS = {
  forEach: (step, options) => forEach(ten(), step, options),
  map: (step, options) => map(new Set(ten()), async () => step(), options),
  filter: (step, options) => filter(ReadableStream.from(ten()), step, options),
  sort: (step, options) => sort(ten(), (a, b) => step() ?? a - b, options),
  forEachRange: (step, options) => forEachRange(10, step, options),
  generator: (step, options) =>
    run(function* () {
      for (const _ of ten()) yield step();
    }, options),
  'yieldIfNeeded in a job': (step, options) =>
    run(async () => {
      for (const _ of ten()) step(await yieldIfNeeded());
    }, options),
  async yieldIfNeeded(step, options) {
    for (const _ of ten()) step(await yieldIfNeeded(options));
  },
};

/** A step that takes a whole slice, and logs `entry`, or else its priority. */
const logging = (log, entry) => () => {
  log.push(entry ?? currentPriority());
  host.spend(5);
};

for (const [name, start] of Object.entries(STARTS)) {
  test(`${name} follows its signal: queued, paused and running`, async () => {
    const controller = new JobController({ priority: 'idle' });
    const log = [];
    function step() {
      logging(log)();
      if (log.length === 6) controller.setPriority('idle');
    }
    const outcome = watch(start(step, { signal: controller.signal }));
    STARTS.generator(logging(log, 'other'));
    await turn();
    controller.setPriority('user-blocking');
    while (log.length < 3) await turn();
    controller.setPriority('immediate');
    await drain();
    const others = Array(9).fill('other');
    assert.deepEqual(log.slice(0, 16), ['other', 2, 2, 1, 1, 1, ...others, 5]);
    assert.ok('value' in outcome);
    for (const type of ['abort', 'prioritychange']) {
      assert.deepEqual(getEventListeners(controller.signal, type), []);
    }
  });
}

test('a job follows its signal while it is delayed or awaits, and keeps its delay', async () => {
  const controller = new JobController({ priority: 'low' });
  const { signal } = controller;
  const began = host.time;
  const seen = () => [host.time - began, currentPriority()];
  const delayed = watch(run(seen, { signal, delay: 50 }));
  const pause = () => new Promise((resolve) => host.setTimer(resolve, 30));
  const awaiting = watch(map([pause, seen], (call) => call(), { signal }));
  await drain(began + 10);
  controller.setPriority('user-blocking');
  await drain();
  assert.deepEqual(
    [delayed.value, awaiting.value[1]],
    [
      [50, 2],
      [30, 2],
    ],
  );
});

test("the option goes before the signal's priority, and the signal still aborts", async () => {
  const controller = new JobController({ priority: 'user-blocking' });
  const log = [];
  const outcome = watch(STARTS.forEach(logging(log), { ...controller, priority: 'low' }));
  await turn();
  controller.setPriority('immediate');
  await turn();
  controller.abort('stop');
  await drain();
  assert.deepEqual([log, outcome], [[4, 4], { error: 'stop' }]);
});

test('jobs that move together keep their order', async () => {
  const controller = new JobController({ priority: 'idle' });
  const order = [];
  for (const item of ten()) run(() => order.push(item), { signal: controller.signal });
  for (const priority of ['low', 'background', 2, 'user-visible']) controller.setPriority(priority);
  await drain();
  assert.deepEqual(order, ten());
});

test('the signal is an AbortSignal that announces each change', () => {
  const controller = new JobController();
  const { signal } = controller;
  const heard = [];
  const hear = (event) => heard.push(`${event.previousPriority} to ${event.target.priority}`);
  signal.addEventListener('prioritychange', hear);
  controller.setPriority('user-visible');
  controller.setPriority('background');
  signal.onprioritychange = hear;
  controller.setPriority('low');
  assert.deepEqual(heard, ['user-visible to background', 'background to low', 'background to low']);
  assert.throws(() => Object.assign(signal, { priority: 'idle' }), TypeError);

  const combined = AbortSignal.any([signal]);
  controller.abort();
  assert.equal(combined.reason.name, 'AbortError');
});

test("setPriority works where the global Event is not the signal's, or is missing", async () => {
  for (const globals of [
    { Event: class {} },
    { Event: undefined, AbortController: polyfill.AbortController },
  ]) {
    const controller = new (freshLoad('slicewise/tasks', globals).JobController)();
    const job = run(currentPriority, { signal: controller.signal });
    controller.setPriority('low');
    assert.deepEqual(await outcomeOf(job), { value: 4 });
  }
});

test('a wrong priority or option is named, and changes nothing', () => {
  const controller = new JobController({ priority: 'low' });
  for (const [call, message] of [
    [() => new JobController('low'), /^JobController: options must be an object like { priority }/],
    [() => new JobController({ priority: 'high' }), /^JobController: options\.priority must be/],
    [() => new JobController({ prority: 'low' }), /options\.prority is unknown/],
    [() => controller.setPriority(), /^setPriority: priority must be .*"background" or 1 to 5/],
  ]) {
    assert.throws(call, { name: 'TypeError', message });
  }
  assert.equal(controller.signal.priority, 'low');
});

test("'user-visible' is normal, and without postTask 'background' is idle", async () => {
  const levels = ['user-visible', 'background'].map((priority) =>
    run(currentPriority, { priority }),
  );
  assert.deepEqual(await outcomeOf(Promise.all(levels)), { value: [3, 5] });
});

/** Stands in for the browser's `postTask`. A background turn comes only when the test gives one. */
function withBackgroundTurns(t) {
  const posted = [];
  globalThis.scheduler = { postTask: (task, options) => posted.push({ task, ...options }) };
  t.after(() => delete globalThis.scheduler);
  return async function giveTurns() {
    await microtasks();
    for (const { task, priority, delay } of posted.splice(0)) {
      assert.equal(priority, 'background');
      host.spend(delay);
      task();
    }
    await drain();
  };
}

for (const [name, start] of Object.entries(STARTS)) {
  test(`in the background, ${name} takes one slice for each turn of the browser`, async (t) => {
    const giveTurns = withBackgroundTurns(t);
    const controller = new JobController({ priority: 'background' });
    const log = [];
    const outcome = watch(start(logging(log), { signal: controller.signal }));
    await drain();
    assert.deepEqual(log, []);
    await giveTurns();
    await giveTurns();
    assert.deepEqual(log, [5, 5]);

    controller.setPriority('user-visible');
    await turn();
    controller.setPriority('background');
    await drain();
    assert.deepEqual(log, [5, 5, 3]);

    controller.setPriority('idle');
    await drain();
    assert.ok('value' in outcome);
    await giveTurns();
  });
}

test('a delay holds when a job moves into the background and out again', async (t) => {
  withBackgroundTurns(t);
  const controller = new JobController();
  const began = host.time;
  const outcome = watch(run(() => host.time - began, { signal: controller.signal, delay: 50 }));
  for (const priority of ['background', 'low', 'background', 'idle']) {
    host.wait(10);
    controller.setPriority(priority);
  }
  await drain();
  assert.deepEqual(outcome, { value: 50 });
});

test('whenIdle waits for background jobs, unless they are aborted', async (t) => {
  const giveTurns = withBackgroundTurns(t);
  const controller = new JobController({ priority: 'background' });
  const aborted = watch(run(assert.fail, { signal: controller.signal }));
  const kept = watch(run(() => 'ran', { priority: 'background', delay: 20 }));
  const idle = await outcomeOf(whenIdle());
  controller.abort('stop');
  await drain();
  assert.deepEqual([aborted, kept, idle], [{ error: 'stop' }, {}, {}]);
  await giveTurns();
  assert.deepEqual([kept, idle], [{ value: 'ran' }, { value: undefined }]);
});

/** Each awaits the promise in the middle of a job, and then calls `step`. */
const RESUMERS = {
  'a loop': (promise, step, options) => forEach([() => promise, step], (call) => call(), options),
  yieldIfNeeded: (promise, step, options) =>
    run(async () => step(await promise, await yieldIfNeeded(options)), options),
};

for (const [name, start] of Object.entries(RESUMERS)) {
  test(`${name} that resumes while the slice has time lets more urgent work go first`, async () => {
    for (const priority of ['user-blocking', 'normal', 'low', 'idle', 'background']) {
      for (const queueUrgent of [
        (step) => run(step, { priority: 'immediate' }),
        (step) => scheduler.unstable_scheduleCallback(1, step),
      ]) {
        const log = [];
        let resolve;
        start(new Promise((given) => (resolve = given)), logging(log, 'resumed'), { priority });
        await drain();
        queueUrgent(logging(log, 'urgent'));
        resolve();
        await drain();
        assert.deepEqual(log, ['urgent', 'resumed'], priority);
      }
    }
  });

  test(`in the background, ${name} does not resume in the slice of other work`, async (t) => {
    const giveTurns = withBackgroundTurns(t);
    const log = [];
    let resolve;
    start(new Promise((given) => (resolve = given)), logging(log), { priority: 'background' });
    await giveTurns();
    scheduler.unstable_scheduleCallback(3, () => resolve());
    await drain();
    assert.deepEqual(log, []);
    await giveTurns();
    assert.deepEqual(log, [5]);
  });
}

test("a background job that is aborted or moved cancels the browser's task", async (t) => {
  const signals = [];
  const postTask = (_, { signal }) =>
    new Promise((_, reject) => signals.push(Object.assign(signal, { onabort: reject })));
  globalThis.scheduler = { postTask };
  t.after(() => delete globalThis.scheduler);
  const controllers = [0, 1].map(() => new JobController({ priority: 'background' }));
  for (const { signal } of controllers) watch(run(() => {}, { signal, delay: 3.6e6 }));
  assert.deepEqual([signals[0].aborted, signals[1].aborted], [false, false]);
  controllers[0].abort();
  controllers[1].setPriority('low');
  assert.deepEqual([signals[0].aborted, signals[1].aborted], [true, true]);
  await drain();
});

test('a controller works through a proxy', async () => {
  const controller = new Proxy(new JobController(), {});
  controller.setPriority('low');
  assert.deepEqual(await outcomeOf(run(currentPriority, controller)), { value: 4 });
  controller.abort('stop');
  assert.equal(controller.signal.reason, 'stop');
});
