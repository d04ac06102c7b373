// dist/browser, loaded by a page straight from the installed package.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { serve } from '../../js/tools/serve.js';
import { root } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';
import { installApp } from '../support/install.js';

const app = installApp();
const FOLDER = '/node_modules/scheduler/dist/browser';

/** The manual's import maps: the usual one, and the one without WebAssembly. */
const [usualMap, noWasmMap] = readFileSync(join(root, 'docs/scheduler.md'), 'utf8').match(
  /<script type="importmap">.*?<\/script>/gs,
);

const pages = { plain: '', mapped: usualMap, 'no-wasm': noWasmMap };
for (const [name, map] of Object.entries(pages)) {
  const head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">';
  writeFileSync(join(app, `${name}.html`), head + map);
}

/** Runs in the page. The order shows that three entries have one queue. */
async function useOneQueue(paths) {
  // Deadlines must not depend on how busy the machine is.
  performance.now = () => 0;
  const [main, tasks, lanes] = await Promise.all(paths.map((path) => import(path)));
  const order = [];
  const note = (name) => () => void order.push(name);
  main.unstable_scheduleCallback(main.unstable_LowPriority, note('low task'));
  tasks.run(note('normal job'));
  main.default.unstable_scheduleCallback(main.unstable_UserBlockingPriority, note('urgent task'));
  lanes.createRoot().add({ state: 0, commit: note('commit') });
  await tasks.whenIdle();
  return { order, engine: tasks.getEngine().name };
}

/** Runs in the page, and resolves to each module's exports. */
function exportsOf(paths) {
  return Promise.all(paths.map(async (path) => Object.keys(await import(path))));
}

const ORDER = ['urgent task', 'normal job', 'commit', 'low task'];
const BY_NAME = ['scheduler', 'scheduler/tasks', 'scheduler/lanes'];
const pathOf = (name) => `${FOLDER}/${name}.js`;

for (const name of ['chromium', 'firefox']) {
  describe(name, () => {
    let browser;
    let server;
    before(async () => {
      browser = await launch(name);
      server = await serve(app);
    });
    after(() => {
      server.close();
      return browser.close();
    });

    async function inPage(file, body, paths) {
      const page = await openPage(browser, `${server.url}${file}.html`);
      // In a script of the page's own, which its import map applies to.
      await page.addScriptTag({ content: `window.result = (${body})(${JSON.stringify(paths)});` });
      const result = await page.evaluate(() => window.result);
      assert.deepEqual(page.problems, []);
      return result;
    }

    test('a plain page imports the files, which share one queue', async () => {
      const result = await inPage('plain', useOneQueue, ['index', 'tasks', 'lanes'].map(pathOf));
      assert.deepEqual(result, { order: ORDER, engine: 'wasm' });
    });

    test("the manual's import map gives them their names", async () => {
      const result = await inPage('mapped', useOneQueue, BY_NAME);
      assert.deepEqual(result, { order: ORDER, engine: 'wasm' });
    });

    test("the manual's other import map leaves WebAssembly out", async () => {
      const result = await inPage('no-wasm', useOneQueue, BY_NAME);
      assert.deepEqual(result, { order: ORDER, engine: 'js' });
    });

    test('each file has the exports that its entry has in Node', async () => {
      const names = readdirSync(join(root, 'js'))
        .filter((file) => file.endsWith('.js') && file !== 'react.js')
        .map((file) => file.slice(0, -3));
      const inNode = await exportsOf(names.map((entry) => `slicewise/${entry}`));
      assert.deepEqual(await inPage('plain', exportsOf, names.map(pathOf)), inNode);
    });
  });
}
