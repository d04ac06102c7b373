// `slicewise/standard`, with Chromium's own scheduler as the oracle.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { buildSync } from 'esbuild';
import { install } from 'slicewise/standard';
import { root } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';
import { makePrograms, runPrograms } from '../support/posting-programs.js';

const contents = `
  import * as standard from 'slicewise/standard';
  import * as tasks from 'slicewise/tasks';
  Object.assign(globalThis, { standard, tasks });`;
const [bundle] = buildSync({
  stdin: { contents, resolveDir: root },
  bundle: true,
  write: false,
}).outputFiles;

const programs = makePrograms(100);
let browser;
let expected;
before(async () => {
  browser = await launch();
  expected = await (await openPage(browser)).evaluate(runPrograms, programs);
  assert.ok(expected.flat().length > 10 * programs.length);
});
after(() => browser?.close());

async function inFreshPage(work, ...args) {
  const page = await openPage(browser);
  await page.addScriptTag({ content: bundle.text });
  const result = await page.evaluate(work, ...args);
  assert.deepEqual(page.problems, []);
  await page.close();
  return result;
}

function assertSameLogs(logs) {
  for (const [index, log] of expected.entries()) assert.deepEqual(logs[index], log);
}

const onOurs = `standard.install({ replace: true }), (${runPrograms})(${JSON.stringify(programs)})`;

test("random programs give Chromium's logs in a page", async () => {
  assertSameLogs(await inFreshPage(onOurs));
});

test("random programs give Chromium's logs in a worker", async () => {
  const logs = await inFreshPage((source) => {
    const worker = new Worker(URL.createObjectURL(new Blob([source])));
    return new Promise((resolve) =>
      worker.addEventListener('message', ({ data }) => resolve(data)),
    );
  }, `${bundle.text}; ${onOurs}.then((logs) => postMessage(logs));`);
  assertSameLogs(logs);
});

test("random programs give Chromium's logs in Node", async () => {
  install();
  assertSameLogs(await runPrograms(programs));
});

test('odd arguments are taken or refused as Chromium does', async () => {
  const [native, ours] = await inFreshPage(async () => {
    const post = (options) => () => scheduler.postTask((...args) => args.length, options);
    const calls = [
      ...[null, 1, { other: 1 }, { priority: 'idle' }, { priority: null }].map(post),
      ...[{}, AbortSignal.abort()].map((signal) => post({ signal })),
      ...['1', 0.5, -0.5, -1, NaN, Infinity, null, 'soon'].map((delay) => post({ delay })),
      () => scheduler.postTask('text'),
      () => new TaskController({ priority: 'low' }),
      () => new TaskController(null).signal.priority,
      () => new TaskController().setPriority(),
      () => new TaskSignal(),
      () => [TaskSignal, AbortSignal].map((type) => new TaskController().signal instanceof type),
      () => TaskSignal.any(new Set([AbortSignal.abort(1)])).reason,
      () => TaskSignal.any([], { priority: new AbortController().signal }),
      () => new TaskPriorityChangeEvent('a', { previousPriority: 'background' }).previousPriority,
      () => new TaskPriorityChangeEvent('a', {}),
      () => requestIdleCallback(),
      () => cancelIdleCallback(0),
      () =>
        new Promise((resolve) => {
          const controller = new TaskController();
          controller.signal.onprioritychange = (event) =>
            resolve(Promise.try(() => event instanceof TaskPriorityChangeEvent && change()));
          const change = () => controller.setPriority('background');
          change();
        }),
    ];
    const outcomes = () => Promise.all(calls.map((call) => Promise.try(call).catch((e) => e.name)));
    return [await outcomes(), standard.install({ replace: true }), await outcomes()].filter(
      Boolean,
    );
  });
  assert.deepEqual(ours, native);
});

test("install leaves the browser's own, and with `replace` background work still uses them", async () => {
  const seen = await inFreshPage(async () => {
    const native = { scheduler, TaskController };
    standard.install();
    const isKept = scheduler === native.scheduler && TaskController === native.TaskController;
    const log = [];
    const handle = requestIdleCallback(() => log.push('cancelled'));
    standard.install({ replace: true });
    standard.install({ replace: true });
    cancelIdleCallback(handle);

    const { signal } = new native.TaskController({ priority: 'background' });
    const work = Promise.all([
      tasks.run(() => log.push('job'), { priority: 'background' }),
      scheduler.postTask(() => log.push('task'), { signal }),
      new Promise((resolve) => requestIdleCallback(() => resolve(log.push('idle callback')))),
    ]);
    for (let count = 0; count < 20; count++) await native.scheduler.postTask(() => {});
    log.push("the page's other work");
    await work;
    return { isKept, isReplaced: scheduler === standard.scheduler, log };
  });
  const log = ["the page's other work", 'job', 'task', 'idle callback'];
  assert.deepEqual(seen, { isKept: true, isReplaced: true, log });
});

test("background work also runs once an app has put our methods on the browser's object", async () => {
  const seen = await inFreshPage(() => {
    Object.assign(scheduler, standard.scheduler);
    return scheduler.postTask(() => 'ran', { priority: 'background' });
  });
  assert.equal(seen, 'ran');
});

test('install does not take an element with that id for the scheduler', async () => {
  const seen = await inFreshPage(() => {
    delete window.scheduler;
    document.body.innerHTML = '<div id="scheduler"></div>';
    const before = scheduler.tagName;
    standard.install();
    return scheduler.postTask(() => before);
  });
  assert.equal(seen, 'DIV');
});

test('an endless background job starves neither an idle callback nor a timer', async () => {
  const didTimeout = await inFreshPage(async () => {
    standard.install({ replace: true });
    const controller = new TaskController({ priority: 'background' });
    function* endless() {
      for (;;) yield;
    }
    async function yielding() {
      for (;;) await scheduler.yield();
    }
    const { signal } = controller;
    const work = [tasks.run(endless, { signal }), scheduler.postTask(yielding, { signal })];
    await new Promise((resolve) => setTimeout(resolve, 20));
    const deadline = await new Promise((resolve) => requestIdleCallback(resolve));
    controller.abort();
    await Promise.allSettled(work);
    return deadline.didTimeout;
  });
  assert.equal(didTimeout, false);
});
