// Jobs with what only a browser has: TaskSignal, background turns, and its own streams and lists.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { buildSync } from 'esbuild';
import { root } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';

const contents = `
  import * as tasks from 'slicewise/tasks';
  import { unstable_getCurrentPriorityLevel as currentPriority } from 'slicewise';
  Object.assign(window, { tasks, currentPriority });`;
const [bundle] = buildSync({
  stdin: { contents, resolveDir: root },
  bundle: true,
  write: false,
}).outputFiles;

let browser;
let page;
before(async () => {
  browser = await launch();
  page = await openPage(browser);
  await page.addScriptTag({ content: bundle.text });
});
after(() => browser?.close());

test("a job follows the browser's TaskSignal, while it waits and while it runs", async () => {
  const seen = await page.evaluate(async () => {
    const controller = new TaskController({ priority: 'background' });
    const log = [];
    const normal = tasks.run(() => log.push('normal'));
    const job = tasks.run(
      function* () {
        log.push(currentPriority());
        controller.setPriority('user-visible');
        while (currentPriority() === 2) yield;
        log.push(currentPriority());
        controller.abort('stop');
        yield;
      },
      { signal: TaskSignal.any([controller.signal], { priority: controller.signal }) },
    );
    controller.setPriority('user-blocking');
    return [await job.catch((reason) => reason), await normal.then(() => log)];
  });
  assert.deepEqual(seen, ['stop', [2, 'normal', 3]]);
});

test("'background' waits for the page's other tasks, and 'idle' does not", async () => {
  const orders = await page.evaluate(async () => {
    // Any number of other tasks may pass while a job waits for a frame.
    tasks.configure({ keepFrames: 'none' });
    async function orderOfEndings(options) {
      const order = [];
      // Each item uses up a slice.
      function visit() {
        for (const start = performance.now(); performance.now() - start < 6; );
      }
      const job = tasks.forEach(Array(5), visit, options).then(() => order.push('job'));
      // Each task posts the next, so the browser always has foreground work.
      for (let count = 0; count < 40; count++) await scheduler.postTask(() => {});
      order.push('other tasks');
      await job;
      return order;
    }
    const signalOf = (Controller) => new Controller({ priority: 'background' }).signal;
    return {
      idle: await orderOfEndings({ priority: 'idle' }),
      background: [
        await orderOfEndings({ priority: 'background' }),
        await orderOfEndings({ signal: signalOf(TaskController) }),
        await orderOfEndings({ signal: signalOf(tasks.JobController) }),
      ],
    };
  });
  assert.deepEqual(orders, {
    idle: ['job', 'other tasks'],
    background: Array(3).fill(['other tasks', 'job']),
  });
});

test("the loops take the browser's streams and lists, and fetch takes a job's signal", async () => {
  const seen = await page.evaluate(async () => {
    const { signal } = new tasks.JobController();
    const { body } = await fetch(URL.createObjectURL(new Blob(['héllo'])), { signal });
    const chunks = await tasks.map(body.pipeThrough(new TextDecoderStream()), String, { signal });
    let report;
    const names = await tasks.map(
      document.querySelectorAll('head, body'),
      (node) => node.localName,
      {
        onProgress(...counts) {
          report = counts;
        },
      },
    );
    return [chunks.join(''), names, report];
  });
  assert.deepEqual(seen, ['héllo', ['head', 'body'], [2, 2]]);
  assert.deepEqual(page.problems, []);
});
