// `afterPaint`, in a virtual browser that paints when the test says so.
import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { afterEach, test } from 'node:test';
import { JSDOM } from 'jsdom';
import { freshLoad, globalsOf } from '../support/fresh-load.js';

const requests = [];
const page = Object.assign(new EventTarget(), { hidden: false });
Object.assign(globalThis, { document: page, requestAnimationFrame: (run) => requests.push(run) });

const { drain, host, microtasks, outcomeOf, scheduler, tasks, turn, watch } = await import(
  '../support/virtual-page.js'
);
const { afterPaint } = tasks;
const resolved = { value: undefined };

/** The callbacks and the microtasks of a frame, which come before its paint. */
async function beginFrame() {
  for (const run of requests.splice(0)) run(host.time);
  await microtasks();
}

function setHidden(hidden) {
  page.hidden = hidden;
  page.dispatchEvent(new Event('visibilitychange'));
}

afterEach(async () => {
  setHidden(false);
  await beginFrame();
});

async function timeOf(promise) {
  const began = host.time;
  return (await outcomeOf(promise.then(() => host.time - began))).value;
}

test('callers share one frame, and resolve in order in the turn after it', async () => {
  const log = [];
  for (const name of 'ab') afterPaint().then(() => log.push(name));
  await drain(host.time + 16);
  assert.equal(requests.length, 1);
  await beginFrame();
  assert.deepEqual(log, []);
  await turn();
  assert.deepEqual(log, ['a', 'b']);
  assert.deepEqual([await timeOf(tasks.whenIdle()), requests], [0, []]);
});

test('a frame that comes before a render that was just scheduled does not count', async () => {
  const log = [];
  afterPaint().then(() => log.push('heavy work'));
  scheduler.unstable_scheduleCallback(3, () => void log.push('commit'));
  for (const _ of [1, 2]) {
    await beginFrame();
    log.push('paint');
    await turn();
  }
  assert.deepEqual(log, ['paint', 'commit', 'paint', 'heavy work']);
});

test('a long task that holds the frame back does not end the wait', async () => {
  const outcome = watch(afterPaint());
  await turn();
  host.spend(1000);
  await drain(host.time + 16);
  assert.deepEqual(outcome, {});
  await beginFrame();
  await turn();
  assert.deepEqual(outcome, resolved);
});

test('in a tab that is hidden, or is hidden midway, it takes one turn', async () => {
  const midway = watch(afterPaint());
  await turn();
  setHidden(true);
  const hidden = watch(afterPaint());
  await turn();
  assert.deepEqual([midway, hidden], [resolved, resolved]);
});

test('off screen only the first call waits, until frames return', async () => {
  assert.deepEqual([await timeOf(afterPaint()), await timeOf(afterPaint())], [200, 0]);
  await beginFrame();
  const outcome = watch(afterPaint());
  await drain(host.time + 16);
  assert.deepEqual([outcome, requests.length], [{}, 1]);
});

test('an abort rejects at every stage, and leaves nothing behind', async () => {
  const stages = [() => {}, turn, () => turn().then(beginFrame)];
  for (const reachStage of stages) {
    const controller = new AbortController();
    const { signal } = controller;
    const outcomes = [watch(afterPaint({ signal }))];
    await reachStage();
    controller.abort('stop');
    outcomes.push(watch(afterPaint({ signal })));
    await microtasks();
    assert.deepEqual(outcomes, [{ error: 'stop' }, { error: 'stop' }]);
    assert.deepEqual([await timeOf(tasks.whenIdle()), getEventListeners(signal, 'abort')], [0, []]);
  }
});

test('wrong options are named', async () => {
  await assert.rejects(afterPaint({ delay: 1 }), /^TypeError: afterPaint: options\.delay is unk/);
  await assert.rejects(afterPaint({ signal: 1 }), /options\.signal must be an AbortSignal/);
});

test('without frames, as in Node, it takes one turn', async () => {
  const globals = { ...globalsOf(host), requestAnimationFrame: undefined, document: undefined };
  const outcome = watch(freshLoad('slicewise/tasks', globals).afterPaint());
  await microtasks();
  assert.deepEqual(outcome, {});
  await turn();
  assert.deepEqual(outcome, resolved);
});

test('under fake timers that were there at import, it waits for none of their frames', async () => {
  const setTimeout = Object.assign((...args) => host.setTimer(...args), { clock: {} });
  const loaded = freshLoad('slicewise/tasks', { ...globalsOf(host), setTimeout });
  assert.deepEqual([await timeOf(loaded.afterPaint()), requests], [0, []]);
});

test('it resolves in jsdom, with or without frames, and under fake timers', async (t) => {
  for (const pretendToBeVisual of [false, true]) {
    const { window } = new JSDOM('', { pretendToBeVisual });
    t.after(() => window.close());
    const { document, requestAnimationFrame } = window;
    const loaded = freshLoad('slicewise/tasks', { document, requestAnimationFrame });
    assert.equal(await loaded.afterPaint(), undefined);
    t.mock.timers.enable();
    assert.equal(await loaded.afterPaint(), undefined);
    t.mock.timers.reset();
  }
});

// jsdom drives its frames by the global `setInterval`. A fake one that is thrown away ends them for good.
test('fake timers that come after the import are left no frame, by a job either', async () => {
  const setTimeout = (...args) => host.setTimer(...args);
  const loaded = freshLoad('slicewise/tasks', { ...globalsOf(host), setTimeout });
  setTimeout.clock = {};
  const job = loaded.forEach(Array(100).fill(1), host.spend);
  assert.deepEqual([await timeOf(job), await timeOf(loaded.afterPaint()), requests], [100, 0, []]);
});
