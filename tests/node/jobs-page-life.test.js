// The page goes away and comes back, and its tests replace requestAnimationFrame.
import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { test } from 'node:test';
import { freshLoad, globalsOf } from '../support/fresh-load.js';
import { virtualHost } from '../support/virtual-host.js';

const microtasks = () => new Promise((resolve) => setImmediate(resolve));

function openPage(entry = 'slicewise/tasks', more = {}) {
  const host = virtualHost();
  const window = new EventTarget();
  const loaded = freshLoad(entry, {
    ...globalsOf(host),
    MessageChannel: undefined,
    addEventListener: window.addEventListener.bind(window),
    removeEventListener: window.removeEventListener.bind(window),
    ...more,
  });
  return {
    ...loaded,
    host,
    window,
    hide: () => window.dispatchEvent(new Event('pagehide')),
    /** As Firefox does, this drops the slices that were under way. */
    comeBack() {
      host.slices.length = 0;
      window.dispatchEvent(Object.assign(new Event('pageshow'), { persisted: true }));
    },
    async drain() {
      do await microtasks();
      while (host.step());
    },
    *work(length, log = []) {
      for (let step = 0; step < length; step++) yield log.push(host.spend(1));
      return 'done';
    },
  };
}

test('on pagehide each new job gets a turn, the most urgent first, and nothing else runs', async () => {
  const { host, run, work, hide, yieldIfNeeded, comeBack, drain } = openPage();
  const log = [];
  const steps = [];
  run(function* () {
    yield Promise.resolve(host.spend(5));
    log.push('woken');
  });
  run(work(100, steps));
  host.runSlice();
  host.runSlice();
  await microtasks();
  yieldIfNeeded().then(() => log.push('yielded'));
  run(() => log.push('delayed'), { delay: 1000 });
  for (const priority of ['idle', 'low', 'user-blocking']) {
    run(() => log.push(priority), { priority });
  }
  run(() => void run(() => log.push('nested')));
  await microtasks();

  hide();
  await microtasks();
  assert.deepEqual([log, steps.length], [['user-blocking', 'nested', 'low', 'idle'], 5]);
  comeBack();
  await drain();
  assert.deepEqual([log.slice(4), steps.length], [['woken', 'yielded', 'delayed'], 100]);
});

test('those turns take 50 ms in all, however long a slice is, and the rest stay queued', async () => {
  for (const [sliceLength, started] of [
    [5, 10],
    [30, 2],
  ]) {
    const { host, run, work, hide, configure, drain } = openPage();
    configure({ sliceLength });
    const logs = Array.from({ length: 20 }, () => []);
    const jobs = logs.map((log) => run(work(100, log)));
    hide();
    assert.deepEqual([host.time, logs.filter((log) => log.length).length], [50, started]);
    assert.equal(host.slices.length, 1);
    await drain();
    assert.deepEqual(await Promise.all(jobs), Array(20).fill('done'));
  }
});

test('plain tasks stay as they are on pagehide, and go on after Back', () => {
  for (const entry of ['slicewise', 'slicewise/unstable_post_task']) {
    const { host, unstable_scheduleCallback: schedule, hide, comeBack } = openPage(entry);
    const log = [];
    for (const priority of [3, 1, 3]) schedule(priority, () => void log.push(priority));
    hide();
    assert.deepEqual(log, []);
    comeBack();
    host.drain();
    assert.deepEqual(log, [1, 3, 3]);
  }
});

test('a scheduler of your own goes on after Back, and the page holds it only while it is busy', () => {
  const { host, window, createScheduler, comeBack } = openPage('slicewise/create');
  const listeners = () => getEventListeners(window, 'pageshow').length;
  const own = createScheduler(host);
  const task = own.unstable_scheduleCallback(3, () => {});
  comeBack();
  host.drain();
  assert.deepEqual([task.callback, listeners()], [null, 0]);
  own.unstable_scheduleCallback(3, assert.fail);
  own.dispose();
  assert.equal(listeners(), 0);
});

test('background jobs get their last turn, and ask again for a background turn', async (t) => {
  const posted = [];
  globalThis.scheduler = { postTask: (run, { delay }) => posted.push({ run, delay }) };
  t.after(() => delete globalThis.scheduler);
  const { host, run, work, hide, comeBack } = openPage();
  const [steps, later] = [[], []];
  run(work(8, steps), { priority: 'background' });
  run(work(1, later), { priority: 'background', delay: 1000 });
  hide();
  assert.deepEqual([steps.length, later.length], [5, 0]);

  posted.length = 0;
  comeBack();
  assert.deepEqual(
    posted.map(({ delay }) => delay),
    [995, 0],
  );
  for (const task of posted) task.run();
  host.drain();
  assert.deepEqual([steps.length, later.length], [8, 1]);
});

const STAND_INS = {
  'calls back at once': (callback) => callback(0),
  'calls back at once, with no time': (callback) => callback(),
  'calls back in a microtask': (callback) => Promise.resolve(1).then(callback),
  throws() {
    throw new Error('Not implemented');
  },
};

for (const [how, standIn] of Object.entries(STAND_INS)) {
  test(`jobs and afterPaint do not wait for a requestAnimationFrame that ${how}`, async () => {
    const frames = [];
    let request = standIn;
    const requestAnimationFrame = (callback) => request(callback);
    const page = openPage(undefined, { requestAnimationFrame });
    const all = Promise.all([
      page.map([1, 2], String),
      page.run(page.work(100)),
      page.afterPaint(),
    ]);
    await page.drain();
    assert.deepEqual([await all, page.host.time < 120], [[['1', '2'], 'done', undefined], true]);

    request = (callback) => frames.push(callback);
    let painted = false;
    page.afterPaint().then(() => (painted = true));
    page.host.wait(50);
    await microtasks();
    assert.deepEqual([painted, frames.length], [false, 1]);
    frames[0](page.host.time);
    page.host.wait(0);
    await microtasks();
    assert.ok(painted);
  });
}

test("a task's error is not lost where stand-ins run frames and slices at once", () => {
  const atOnce = (callback) => callback(0);
  const stubs = { requestAnimationFrame: atOnce, setImmediate: atOnce };
  const { unstable_scheduleCallback: schedule } = openPage('slicewise', stubs);
  // As a C program does, since only a job asks for frames.
  const jobs = schedule[Symbol.for('slicewise.jobs')];
  const FRESH_JOB = 1;
  const job = jobs.create(3, () => assert.fail('in the turn'), 'job');
  assert.throws(() => jobs.enqueue(job, FRESH_JOB, 0), /in the turn/);
});
