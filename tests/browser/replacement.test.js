// The package in the place of `scheduler`: under react-dom, in a worker, under a CSP, on postTask.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { build } from 'esbuild';
import { root } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';
import { checkBuiltApp, STRICT_CSP, writeApp, writePage } from '../support/react-app.js';

const app = join(root, 'build/react-app');

async function bundleApp(name, conditions) {
  const outdir = join(app, name);
  await build({
    absWorkingDir: root,
    entryPoints: [join(app, 'src/index.js'), join(app, 'src/worker.js')],
    alias: { scheduler: 'slicewise' },
    bundle: true,
    format: 'esm',
    conditions,
    outdir,
  });
  writePage(outdir, 'index.js');
  return outdir;
}

writeApp(app);
const usual = await bundleApp('usual', []);
const noWasm = await bundleApp('no-wasm', ['no-wasm']);
const { outputFiles } = await build({
  stdin: { contents: "export * from 'slicewise/unstable_post_task'", resolveDir: root },
  bundle: true,
  globalName: 'Scheduler',
  write: false,
});

/** Runs in the page before the entry loads. */
function countPostedTasks() {
  const postTask = scheduler.postTask;
  window.posted = 0;
  scheduler.postTask = (...args) => {
    window.posted++;
    return postTask.apply(scheduler, args);
  };
}

/** Runs in the page: a task of each kind, with the number of the posted task that ran it. */
function runOnPostTask() {
  const { unstable_scheduleCallback: schedule, unstable_cancelCallback: cancel } = Scheduler;
  const seen = [];
  const note = (name) => () => void seen.push(name);
  const error = new Error('thrown by a task');
  const reported = new Promise((resolve) => {
    addEventListener('error', (event) => resolve(event.error === error));
  });
  addEventListener('unhandledrejection', note('rejection'));

  schedule(4, note('low'));
  schedule(3, () => {
    seen.push(`first part after ${window.posted} posted`);
    return () => {
      seen.push(`second part after ${window.posted} posted`);
      throw error;
    };
  });
  cancel(schedule(1, note('cancelled')));
  const delayed = new Promise((resolve) => schedule(5, resolve, { delay: 10 }));
  return delayed.then(async () => ({ sameError: await reported, seen }));
}

for (const name of ['chromium', 'firefox']) {
  describe(name, () => {
    let browser;
    before(async () => {
      browser = await launch(name);
    });
    after(() => browser.close());

    test('react-dom and a worker run on wasm', async () => {
      await checkBuiltApp(browser, usual, 'wasm');
    });

    test("under script-src 'self' they run as JavaScript, and the attempt is reported", async () => {
      const violations = await checkBuiltApp(browser, usual, 'js', STRICT_CSP);
      assert.deepEqual([...new Set(violations)], ['wasm-eval']);
    });

    test('with the no-wasm condition nothing is reported', async () => {
      assert.deepEqual(await checkBuiltApp(browser, noWasm, 'js', STRICT_CSP), []);
    });

    test('unstable_post_task starts each slice from scheduler.postTask', async () => {
      const page = await openPage(browser);
      await page.evaluate(countPostedTasks);
      await page.addScriptTag({ content: outputFiles[0].text });
      await page.addScriptTag({ content: `${runOnPostTask}` });
      assert.deepEqual(await page.evaluate('runOnPostTask()'), {
        sameError: true,
        seen: ['first part after 1 posted', 'second part after 2 posted', 'low'],
      });
    });
  });
}
