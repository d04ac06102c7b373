// The Emscripten host in a browser: on the page's queue beside React, and on a queue of its own.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { build } from 'esbuild';
import { serve } from '../../js/tools/serve.js';
import { root } from '../../js/tools/shell.js';
import { buildPreset } from '../../js/tools/toolchains.js';
import { launch, openPage } from '../support/browser.js';
import { linkDriver } from '../support/c-library.js';
import { inFrameOffScreen } from '../support/elsewhere.js';
import { scratchFolder } from '../support/install.js';

const folder = buildPreset('emscripten', ['slicewise']);
await linkDriver(join(folder, 'driver.js'), [
  `-I${join(root, 'src/include')}`,
  join(folder, 'libslicewise.a'),
  `--js-library=${join(folder, 'emscripten_library.js')}`,
]);
const driver = readFileSync(join(folder, 'driver.js'), 'utf8');

const browser = await launch('chromium', ['--js-flags=--expose-gc']);
after(() => browser.close());

async function openWithReact(scheduler) {
  const { outputFiles } = await build({
    stdin: {
      contents: `export * as React from 'react'; export * as Scheduler from 'scheduler';
        export { createRoot } from 'react-dom/client';`,
      resolveDir: root,
    },
    absWorkingDir: root,
    alias: scheduler === 'scheduler' ? {} : { scheduler: './dist/default/index.js' },
    define: { 'process.env.NODE_ENV': '"production"' },
    bundle: true,
    globalName: 'app',
    write: false,
  });
  const page = await openPage(browser);
  // Deadlines must not depend on how busy the machine is.
  await page.evaluate(() => {
    window.time = 0;
    performance.now = () => window.time;
    window.frameRequests = [];
    window.requestAnimationFrame = (run) => frameRequests.push(run);
  });
  await page.addScriptTag({ content: `${outputFiles[0].text}\n${driver}` });
  return page;
}

/** Runs in the page. Each name says when its deadline is. */
async function mixThreeKinds() {
  const { React, Scheduler, createRoot } = app;
  const [USER_BLOCKING, NORMAL, LOW, IDLE] = [2, 3, 4, 5];
  const order = [];
  const names = [];
  const c = await createDriver({
    scheduler: Scheduler,
    started() {},
    cleaned() {},
    step: (id) => void order.push(names[id]),
  });
  c._create(true, 0);
  const inC = (name, priority) => c._add(names.push(name) - 1, priority, 0);
  const inJs = (name, priority) =>
    Scheduler.unstable_scheduleCallback(priority, () => void order.push(name));

  function inReact(name) {
    const root = createRoot(document.createElement('div'));
    React.startTransition(() => root.render(React.createElement(() => void order.push(name))));
    // React makes its task in a microtask.
    return Promise.resolve();
  }

  inC('C 10000', LOW);
  inJs('JS 5000', NORMAL);
  time = 100;
  inC('C 5100', NORMAL);
  time = 200;
  await inReact('React 5200');
  time = 300;
  inJs('JS 5300', NORMAL);
  inC('C 550', USER_BLOCKING);
  time = 4900;
  inJs('JS 5150', USER_BLOCKING);
  await inReact('React 9900');
  time = 4990;
  inC('C 5240', USER_BLOCKING);
  inC('C cancelled', USER_BLOCKING);
  c._cancel(names.length - 1);
  await new Promise((resolve) => Scheduler.unstable_scheduleCallback(IDLE, () => resolve()));
  return order;
}

for (const scheduler of ['slicewise', 'scheduler']) {
  test(`C, JavaScript and React's renders run in one deadline order, on ${scheduler}`, async () => {
    const page = await openWithReact(scheduler);
    assert.deepEqual(await page.evaluate(mixThreeKinds), [
      'C 550',
      'JS 5000',
      'C 5100',
      'JS 5150',
      'React 5200',
      'C 5240',
      'JS 5300',
      'React 9900',
      'C 10000',
    ]);
    assert.deepEqual(page.problems, []);
  });
}

/** Runs in a page or a worker: a task that continues, one that throws, and a delayed one. */
async function useOwnQueue() {
  const log = [];
  addEventListener('error', (event) => {
    event.preventDefault();
    log.push(event.error.message);
  });
  let finish;
  const c = await createDriver({
    started() {},
    cleaned: (id) => (id === 2 ? finish() : log.push(`clean ${id}`)),
    step(id) {
      log.push(`run ${id} in ${globalThis.event?.type}`);
      if (id === 1) throw new Error('boom');
      return log.length === 1 ? 1 : 0;
    },
  });
  c._create(false, 0);
  c._add(0, 2, 0);
  c._add(1, 3, 0);
  c._add(2, 5, 10);
  await new Promise((resolve) => {
    finish = resolve;
  });
  return log;
}

const OWN_QUEUE_LOG = ['run 0', 'run 0', 'clean 0', 'run 1', 'clean 1', 'boom', 'run 2'];

test('its own queue runs from messages, and goes on after a throw', async () => {
  const page = await openPage(browser);
  await page.addScriptTag({ content: driver });
  const expected = OWN_QUEUE_LOG.map((line) => line.replace(/run \d/, '$& in message'));
  assert.deepEqual(await page.evaluate(useOwnQueue), expected);
});

test('its own queue runs in a worker', async () => {
  const page = await openPage(browser);
  const log = await page.evaluate((script) => {
    const worker = new Worker(URL.createObjectURL(new Blob([script])));
    return new Promise((resolve) => {
      worker.onmessage = (event) => resolve(event.data);
    });
  }, `${driver}\n(${useOwnQueue})().then(postMessage);`);
  assert.deepEqual(
    log.map((line) => line.split(' in ')[0]),
    OWN_QUEUE_LOG,
  );
});

/** Runs in the page: a task that pauses after each slice, during a scroll whose frames come when told to. */
async function pauseBesideFrames(joins, ignoresFrames) {
  const log = [];
  const settle = async () => {
    for (let turn = 0; turn < 30; turn++) await scheduler.postTask(() => {});
  };
  const c = await createDriver({
    scheduler: app.Scheduler,
    started() {},
    cleaned() {},
    step() {
      time += 5;
      dispatchEvent(new Event('scroll'));
      return time < 50 ? 2 : 0;
    },
  });
  c._create(joins, 0, ignoresFrames);
  c._add(0, 3, 0);
  for (let frame = 1; frame <= 3; frame++) {
    await settle();
    log.push(time);
    for (const run of frameRequests.splice(0)) run((frame * 1000) / 60);
  }
  return log;
}

for (const [where, joins, ignoresFrames, times] of [
  ["on the page's queue keeps frames", true, false, [25, 35, 50]],
  ['on its own queue keeps frames', false, false, [25, 35, 50]],
  ['keeps no frames with ignore_frames', false, true, [50, 50, 50]],
]) {
  test(`a task that pauses ${where}`, async () => {
    const page = await openWithReact('slicewise');
    assert.deepEqual(await page.evaluate(pauseBesideFrames, joins, ignoresFrames), times);
    assert.deepEqual(page.problems, []);
  });
}

/** Runs in the page: the lengths of a pausing task's turns, with a key after the second. */
async function pauseBesideKey(joins) {
  const [DONE, PAUSE] = [0, 2];
  const { promise, resolve } = Promise.withResolvers();
  const lengths = [];
  const c = await createDriver({
    scheduler: app.Scheduler,
    started() {},
    cleaned: () => resolve(lengths),
    step() {
      const start = time;
      while (!c._should_yield()) time += 0.25;
      if (lengths.push(time - start) === 2) dispatchEvent(new KeyboardEvent('keydown'));
      return lengths.length < 4 ? PAUSE : DONE;
    },
  });
  c._create(joins, 0);
  c._add(0, 3, 0);
  return promise;
}

for (const [where, joins] of [
  ["the page's", true],
  ['its own', false],
]) {
  test(`on ${where} queue, a task that pauses gets short slices after a key`, async () => {
    const page = await openWithReact('slicewise');
    assert.deepEqual(await page.evaluate(pauseBesideKey, joins), [5, 5, 1, 1]);
    assert.deepEqual(page.problems, []);
  });
}

/** Runs in the page: tasks that pause, beside a stand-in for `requestAnimationFrame` and after it. */
async function pauseBesideStandIn(standIn) {
  const PAUSE = 2;
  const { promise, resolve } = Promise.withResolvers();
  addEventListener('error', (event) => resolve(event.message));
  window.requestAnimationFrame = {
    'calls back at once': (run) => run(time),
    throws() {
      throw new Error('no frames');
    },
    'calls back in a microtask': (run) => queueMicrotask(run),
    'has no cancelAnimationFrame': (run) => setTimeout(run),
  }[standIn];
  window.cancelAnimationFrame = undefined;
  let turns = 0;
  const c = await createDriver({
    started() {},
    cleaned() {},
    step() {
      time += 5;
      if (++turns === 30) window.requestAnimationFrame = () => resolve('asks for frames again');
      if (turns === 100_000) resolve('asks for none');
      return PAUSE;
    },
  });
  c._create(false, 0);
  c._add(0, 3, 0);
  return promise.finally(c._destroy);
}

for (const standIn of [
  'calls back at once',
  'calls back in a microtask',
  'throws',
  'has no cancelAnimationFrame',
]) {
  test(`its own queue outlasts a requestAnimationFrame that ${standIn}`, async () => {
    const page = await openWithReact('slicewise');
    assert.equal(await page.evaluate(pauseBesideStandIn, standIn), 'asks for frames again');
    assert.deepEqual(page.problems, []);
  });
}

/** Runs in the page: two programs, each with an endless task. It leaves, and comes back twice. */
async function leaveAndComeBack() {
  if (sessionStorage.hasLeft) return 'the page was loaded again';
  const CONTINUE = 1;
  const turns = [0, 0];
  for (const program of turns.keys()) {
    const step = () => {
      turns[program]++;
      return CONTINUE;
    };
    const c = await createDriver({ started() {}, step });
    c._create(false, 0);
    c._add(0, 3, 0);
  }
  async function whichGoOn() {
    turns.fill(0);
    // Only so that a dead queue is reported.
    const end = Date.now() + 30_000;
    while (Math.min(...turns) < 20 && Date.now() < end) await new Promise((go) => setTimeout(go));
    return turns.map((count) => count >= 20);
  }
  const log = [await whichGoOn()];
  for (const visit of [1, 2]) {
    sessionStorage.hasLeft = true;
    location.href = `away.html?${visit}`;
    await new Promise((resolve) => addEventListener('pageshow', resolve, { once: true }));
    log.push(await whichGoOn());
  }
  return log;
}

test('in Firefox, its own queue goes on after the back/forward cache', async (t) => {
  const site = scratchFolder();
  const onLoad = (code) => `<script>onload = () => setTimeout(async () => ${code})</script>`;
  const play = `location.replace('end.html#' + JSON.stringify(await (${leaveAndComeBack})()))`;
  writeFileSync(join(site, 'driver.js'), driver);
  writeFileSync(join(site, 'index.html'), `<script src="driver.js"></script>${onLoad(play)}`);
  writeFileSync(join(site, 'away.html'), onLoad('history.back()'));
  writeFileSync(join(site, 'end.html'), '');
  const server = await serve(site, { headers: { 'Cache-Control': 'max-age=600' } });
  const firefox = await launch('firefox');
  t.after(() => firefox.close().then(server.close));

  const page = await openPage(firefox);
  const ended = new Promise((resolve) => {
    page.on('framenavigated', (frame) => frame.url().includes('end.html') && resolve(frame.url()));
  });
  await page.evaluate((url) => void location.assign(url), server.url);
  const log = JSON.parse(decodeURIComponent((await ended).split('#')[1]));
  assert.deepEqual(log, Array(3).fill([true, true]));
});

/** Runs in the page: `pageshow` while a slice's message is under way, which then arrives after all. */
async function showPageDuringSlices() {
  const [DONE, CONTINUE] = [0, 1];
  const log = [];
  // It passes through the browser's queue of messages as the slices do, one message at a time.
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    if (log.push('other') < 40) port2.postMessage(null);
  };
  const { promise, resolve } = Promise.withResolvers();
  const step = () => (log.push('slice') < 30 ? CONTINUE : DONE);
  const c = await createDriver({ started() {}, step, cleaned: resolve });
  c._create(false, 0);
  c._add(0, 3, 0);
  port2.postMessage(null);
  for (let count = 0; count < 3; count++)
    dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }));
  await promise;
  return log.join(' ');
}

test('a pageshow that lost no message adds no slices', async () => {
  const page = await openPage(browser);
  await page.addScriptTag({ content: driver });
  assert.match(await page.evaluate(showPageDuringSlices), /other (slice other ){8}/);
  assert.deepEqual(page.problems, []);
});

/** Runs in an iframe whose timers never fire: a task that pauses off the screen, on it, and off again. */
async function pauseOffScreen() {
  const [DONE, PAUSE] = [0, 2];
  window.setTimeout = () => {};
  let frames = 0;
  requestAnimationFrame(function count() {
    frames++;
    requestAnimationFrame(count);
  });
  function* work() {
    for (const end = performance.now() + 100; performance.now() < end; ) yield;
    parent.postMessage('0', '*');
    for (const enough = frames + 10; frames < enough; ) yield;
    parent.postMessage('100000px', '*');
    for (const end = performance.now() + 500; performance.now() < end; ) yield;
  }
  const steps = work();
  const step = () => (steps.next().done ? DONE : PAUSE);
  const c = await createDriver({
    started() {},
    step,
    cleaned: () => parent.postMessage('end', '*'),
  });
  c._create(false, 0);
  c._add(0, 3, 0);
}

test('in an iframe that is off the screen, its own queue waits for no timer', async () => {
  const page = await openPage(browser);
  await page.evaluate(() => {
    window.ended = new Promise((resolve) => {
      addEventListener('message', ({ data }) => {
        if (data === 'end') resolve(data);
        else document.querySelector('iframe').style.top = data;
      });
    });
  });
  await page.evaluate(inFrameOffScreen, `${driver};(${pauseOffScreen})()`);
  assert.equal(await page.evaluate(() => ended), 'end');
  await page.close();
});

test('a program whose tasks are done can be collected', async () => {
  const page = await openPage(browser);
  await page.addScriptTag({ content: driver });
  await page.evaluate(async () => {
    const { promise, resolve } = Promise.withResolvers();
    const c = await createDriver({ started() {}, step() {}, cleaned: resolve });
    c._create(false, 0);
    c._add(0, 3, 0);
    await promise;
    window.program = new WeakRef(c);
  });
  // The engine itself may keep a new program through the first few collections.
  let isKept = true;
  for (let left = 200; isKept && left > 0; left--) {
    await page.evaluate(() => gc({ type: 'major', execution: 'async' }));
    isKept = await page.evaluate(() => program.deref() !== undefined);
  }
  assert.equal(isKept, false);
});
