// What typing and scrolling change, and when frames are asked for, in a virtual browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  beside,
  browse,
  dispatch,
  host,
  job,
  listeners,
  paint,
  render,
  scheduler,
  screen,
  startOver,
  tasks,
} from '../support/virtual-browser.js';

const { startTrace } = await import('slicewise/trace');

/** Does something every `pause` ms, for about a second. */
function repeat(pause, act) {
  for (let delay = pause; delay < 1000; delay += pause) host.setTimer(act, delay);
}

/** The distinct lengths of each name's runs, but for the last, which is cut short. */
async function turnsOf(start) {
  const trace = startTrace();
  start();
  await browse();
  const lengths = {};
  for (const { name, start: began, end, outcome } of trace.stop().runs) {
    const length = Math.round(end - began);
    if (outcome !== 'done' && length > 0) lengths[name] = new Set(lengths[name]).add(length);
  }
  return Object.fromEntries(Object.entries(lengths).map(([name, set]) => [name, [...set]]));
}

const named = (length) => job(length, { name: 'job' });

for (const type of ['keydown', 'input', 'pointerdown']) {
  test(`a job's slices last 1 ms for a second after ${type}`, async () => {
    const turns = await turnsOf(() => {
      named(1500);
      host.setTimer(() => dispatch(type), 100);
    });
    assert.deepEqual(turns, { job: [5, 1] });
    const afterwards = startTrace();
    named(10);
    await browse();
    assert.equal(afterwards.stop().runs.length, 3);
  });
}

test('so do those of async code, while a plain task beside them keeps 5 ms', async () => {
  const turns = await turnsOf(async () => {
    named(1);
    dispatch('keydown');
    render(100);
    for (let step = 0; step < 100; step++) {
      await tasks.yieldIfNeeded({ name: 'async' });
      host.spend(1);
    }
  });
  assert.deepEqual([turns.async, turns.work.includes(5)], [[1], true]);
});

test('a slice length that the user has set wins, until it is reset', async () => {
  const whileTyping = () =>
    turnsOf(() => {
      named(100);
      dispatch('keydown');
    });
  tasks.configure({ sliceLength: 5 });
  assert.deepEqual(await whileTyping(), { job: [5] });
  scheduler.unstable_forceFrameRate(100);
  assert.deepEqual(await whileTyping(), { job: [10] });
  scheduler.unstable_forceFrameRate(0);
  tasks.configure({ keepFrames: 'none' });
  assert.deepEqual(await whileTyping(), { job: [1] });
});

test('a scroll leaves the slices long', async () => {
  repeat(16, () => dispatch('wheel'));
  assert.deepEqual(await turnsOf(() => named(500)), { job: [5] });
});

test('the queue listens passively, and only while long work is ready', async () => {
  const forInput = () => listeners.filter(({ type }) => !type.startsWith('page'));
  render(20);
  tasks.run(() => {}, { delay: 1000 });
  assert.deepEqual(forInput(), []);
  await browse();

  const loop = async () => {
    for (let step = 0; step < 500; step++) host.spend((await tasks.yieldIfNeeded()) ?? 1);
  };
  loop();
  await browse(() => forInput().length > 0);
  const first = forInput();
  assert.ok(first.every(({ options }) => options.passive && options.capture));
  const later = host.time + 300;
  await browse(() => host.time > later);
  assert.ok(first.length > 0 && forInput().every((each, index) => each === first[index]));
  await browse();
  assert.deepEqual(forInput(), []);
});

for (const hertz of [60, 120]) {
  test(`at ${hertz} Hz, a browser that does not ration is asked for a frame a second`, async () => {
    await startOver({ hertz, rations: false });
    await beside(job);
    const { fps, share } = await beside((length) => job(5 * length));
    assert.ok(fps >= 0.8 && fps <= 1.2 && share >= 0.199, `${fps} fps, ${5 * share}`);
  });
}

for (const hertz of [30, 60, 120]) {
  test(`at ${hertz} Hz, rationing is noticed at once, and extra frames cost no time`, async () => {
    await startOver({ hertz });
    assert.ok((await beside(job)).fps >= 0.85 * hertz);
    repeat(47, () => {
      dispatch('keydown');
      paint();
    });
    const { fps, share } = await beside(job);
    assert.ok(fps >= hertz + 10 && share >= 0.95, `${fps} fps, ${share}`);
  });
}

async function startWithoutRationing() {
  await startOver({ rations: false });
  await beside(job);
}

for (const type of ['wheel', 'touchmove', 'scroll']) {
  test(`frames are kept from the first ${type} event, and no longer than the scroll`, async () => {
    await startWithoutRationing();
    screen.rations = true;
    repeat(16, () => dispatch(type));
    assert.ok((await beside(job)).fps >= 58);
    screen.rations = false;
    await beside(job);
    assert.ok((await beside(job)).fps <= 2);
  });
}

test("a text field's own scrolling asks for no frames", async () => {
  await startWithoutRationing();
  repeat(50, () => dispatch('scroll', { selectionStart: 0 }));
  assert.ok((await beside(job)).fps <= 2);
});

test('long steps are not taken for rationing', async () => {
  await startWithoutRationing();
  await beside(() => tasks.forEach(Array(200).fill(30), host.spend));
  assert.ok((await beside(job)).fps <= 2);
});

test('a browser that begins to ration is found out within a second', async () => {
  await startWithoutRationing();
  screen.rations = true;
  await beside(job);
  assert.ok((await beside(job)).fps >= 57);
});

test("the queue's listener for pagehide does not capture, and so follows the page's earlier ones", () => {
  const { options } = listeners.find(({ type }) => type === 'pagehide');
  assert.ok(!options?.capture);
});

test("the queue stops listening without an error, when a test's window is gone by then", async (t) => {
  const { removeEventListener } = globalThis;
  t.after(() => Object.assign(globalThis, { removeEventListener }));
  const finished = named(10);
  globalThis.removeEventListener = undefined;
  await assert.doesNotReject(browse());
  await finished;
});
