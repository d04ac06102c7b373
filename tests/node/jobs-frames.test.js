// The rule for frames, in a virtual browser that paints only when no slice is waiting.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  beside,
  browse,
  hide,
  host,
  job,
  render,
  requests,
  scheduler,
  screen,
  startOver,
  tasks,
} from '../support/virtual-browser.js';

const { startTrace, toChromeTrace } = await import('slicewise/trace');
const { unstable_scheduleCallback: schedule } = scheduler;
const [IMMEDIATE, USER_BLOCKING, NORMAL] = [1, 2, 3];

/** Starts a job, and stops the browser when the queue stands aside for a frame. */
async function untilWaiting() {
  job(100);
  await browse(() => host.slices.length === 0);
  assert.equal(requests.length, 1);
}

const WORK = {
  'a job': job,
  'an immediate job': (length) => job(length, { priority: 'immediate' }),
  'an idle job': (length) => job(length, { priority: 'idle' }),
  'a loop': (length) => tasks.forEach(Array(length).fill(1), host.spend),
  'a yieldIfNeeded loop': async (length) => {
    for (let done = 0; done < length; done++) host.spend((await tasks.yieldIfNeeded()) ?? 1);
  },
  'a chain of short jobs': async (length) => {
    for (let done = 0; done < length; done += 2) await tasks.run(() => host.spend(2));
  },
  'a job whose every step schedules a render': (length) =>
    tasks.forEach(Array(length).fill(1), (cost) => void schedule(NORMAL, host.spend(cost))),
};

for (const [name, start] of Object.entries(WORK)) {
  test(`${name} keeps the frames, and nearly all of its speed`, async () => {
    const { fps, share } = await beside(start);
    assert.ok(fps >= 58 && share >= 0.95, `${fps} fps, ${share}`);
  });
}

for (const hertz of [30, 120]) {
  test(`a screen of ${hertz} Hz gets its frames`, async () => {
    await startOver({ hertz });
    await beside(job);
    const { fps, share } = await beside(job);
    assert.ok(fps >= 0.97 * hertz && share >= 0.95, `${fps} fps, ${share}`);
  });
}

test('frames of 8 ms all come, and frames of 40 ms leave work two fifths of the thread', async () => {
  screen.cost = 8;
  assert.ok((await beside(job)).fps >= 58);
  screen.cost = 40;
  const { fps, share } = await beside(job);
  assert.ok(fps >= 13 && share >= 0.4, `${fps} fps, ${share}`);
  screen.cost = 0;
  assert.ok((await beside(job)).fps >= 55);
});

test("plain tasks keep frames only with 'all', and jobs do not with 'none'", async () => {
  assert.deepEqual(await beside(render), { fps: 0, share: 1 });
  assert.deepEqual(screen.frames, []);
  tasks.configure({ keepFrames: 'all' });
  assert.ok((await beside(render)).fps >= 58);
  assert.deepEqual(await beside((length) => render(length, USER_BLOCKING)), { fps: 0, share: 1 });
  tasks.configure({ keepFrames: 'none' });
  assert.deepEqual(await beside(job), { fps: 0, share: 1 });
  assert.throws(() => tasks.configure({ keepFrames: true }), /keepFrames must be 'jobs', 'all' or/);
});

for (const priority of [IMMEDIATE, USER_BLOCKING]) {
  test(`a task of priority ${priority} ends a wait, and so does one whose delay is over`, async () => {
    await untilWaiting();
    screen.paints = false;
    const began = host.time;
    const waits = [];
    schedule(priority, () => void waits.push(host.time - began), { delay: 20 });
    schedule(priority, () => void waits.push(host.time - began));
    await browse();
    assert.deepEqual(waits.map(Math.round), [0, 20]);
  });
}

test('a frame that does not come is waited for once, until frames return', async () => {
  screen.paints = false;
  assert.equal((await beside(job)).share, 1000 / 1050);
  assert.equal((await beside(job)).share, 1);
  screen.paints = true;
  await browse();
  assert.ok((await beside(job)).fps >= 58);
});

test('urgent tasks do not renew the wait for a frame that does not come', async () => {
  screen.paints = false;
  for (let delay = 30; delay < 3000; delay += 30) schedule(USER_BLOCKING, () => {}, { delay });
  const { share } = await beside(job);
  assert.ok(share >= 1000 / 1050, `${share}`);
});

test('nor do jobs that abort each other', async () => {
  screen.paints = false;
  const search = tasks.latest((signal) => job(2, { signal }).then(() => true));
  const searches = [];
  for (let call = 0; call < 20; call++) host.setTimer(() => searches.push(search()), 30 * call);
  await browse();
  const finished = (await Promise.all(searches)).filter(Boolean).length;
  assert.ok(finished >= 18, `${finished}`);
});

test('a hidden page waits for no frame, also when it is hidden during a wait', async () => {
  await untilWaiting();
  hide(true);
  assert.equal(host.slices.length, 1);
  await browse();
  assert.equal((await beside(job)).share, 1);
  hide(false);
  await browse();
  assert.ok((await beside(job)).fps >= 58);
});

test('an idle queue asks for no frames, nor does one whose jobs all wait', async () => {
  const controller = new AbortController();
  tasks.run(() => new Promise(() => {}), { signal: controller.signal }).catch(() => {});
  screen.frames = [];
  await browse();
  assert.equal(screen.frames.length, 1);
  assert.deepEqual(requests, []);
  controller.abort();
});

test('only the moment of a slice changes, never the order', async () => {
  const orders = [];
  for (const keepFrames of ['none', 'jobs', 'all']) {
    tasks.configure({ keepFrames });
    const trace = startTrace();
    for (const priority of ['low', 'user-visible', 'user-blocking', 'user-visible']) {
      job(60, { priority, name: `${priority} job` });
      render(30);
    }
    await browse();
    const { runs } = trace.stop();
    orders.push(runs.map(({ id, name }) => `${name} ${id - runs[0].id}`));
  }
  assert.deepEqual(orders[1], orders[0]);
  assert.deepEqual(orders[2], orders[0]);
});

test('a trace shows each wait, with its frame', async () => {
  screen.cost = 3;
  const trace = startTrace();
  await beside(job);
  const recording = trace.stop();
  const waits = recording.slices.filter((slice) => 'frameWait' in slice);
  assert.ok(waits.length >= screen.frames.length - 2);
  for (const { start, frameWait } of waits) {
    assert.ok(screen.frames.some((time) => time >= start - frameWait - 1e-6 && time < start));
  }
  const { traceEvents } = JSON.parse(toChromeTrace(recording));
  assert.equal(traceEvents.filter(({ name }) => name === 'wait for a frame').length, waits.length);
});
