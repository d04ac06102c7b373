// The built package, as an app's bundler takes it.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { build } from 'esbuild';
import { serve } from '../../js/tools/serve.js';
import { root } from '../../js/tools/shell.js';
import { STRICT_CSP, writeApp, writePage } from '../support/react-app.js';
import { workerTests } from '../worker/suite.js';

const folder = join(root, 'build/webkit');
const bundle = (options) => build({ absWorkingDir: root, bundle: true, ...options });

export function packageTests(page) {
  /** Serves one of the bundles for the length of a test, and goes there. */
  async function open(t, name, headers) {
    const server = await serve(join(folder, name), { headers });
    t.after(() => server.close());
    await page.goto(server.url);
  }

  before(async () => {
    writeApp(folder);
    await bundle({
      entryPoints: [join(folder, 'src/index.js'), join(folder, 'src/worker.js')],
      alias: { scheduler: 'slicewise' },
      format: 'esm',
      outdir: join(folder, 'app'),
    });
    writePage(join(folder, 'app'), 'index.js');
    await bundle({
      stdin: {
        contents: "import * as all from './programs.js'; window.programs = all;",
        resolveDir: join(root, 'tests/webkit'),
      },
      outfile: join(folder, 'programs/index.js'),
    });
    writePage(join(folder, 'programs'), 'index.js');
  });

  for (const [where, engine, headers] of [
    ['by default', 'wasm', {}],
    ["under script-src 'self'", 'js', STRICT_CSP],
  ]) {
    test(`${where}, react-dom and a worker run on the ${engine} engine`, async (t) => {
      await open(t, 'app', headers);
      const { page: main, worker } = await page.evaluate(() => window.result);
      assert.deepEqual([main.rows, main.sliced, main.reactUsesOurQueue], [30, true, true]);
      assert.deepEqual([main.engine, worker.engine, worker.order], [engine, engine, [1, 3, 4]]);
    });

    test(`${where}, tasks, jobs and lanes work`, async (t) => {
      await open(t, 'programs', headers);
      const run = (...call) => page.evaluate((name, ...args) => programs[name](...args), ...call);

      await t.test('tasks run by deadline, continue, throw and are cancelled', async () => {
        assert.deepEqual(await run('tasks'), {
          seen: ['first part in a message event', 'second part', 'idle'],
          error: 'thrown by a task',
        });
      });
      for (const priority of ['normal', 'idle']) {
        await t.test(`a loop at ${priority} priority is sliced`, async () => {
          const { total, slices } = await run('loop', priority);
          assert.equal(total, 190);
          assert.ok(slices >= 10, `${slices} slices`);
        });
      }
      await t.test('endless work gives a timer its turn', async () => {
        assert.equal(await run('abortFromTimer'), 'stale');
        assert.equal(await run('yieldToTimer'), true);
      });
      await t.test('an urgent update overtakes a transition', async () => {
        assert.deepEqual(await run('lanes'), ['urgent', 'transition']);
      });
      // Last, since it takes over the page's clock.
      await t.test("an animation's frame that is due comes before a job's next turn", async () => {
        assert.deepEqual(await run('turnsAndFrames', 20), Array(20).fill(['turn', 'frame']).flat());
      });
    });
  }

  // WebKit tells neither the page nor the worker of such a failure.
  const impossible = 'a script that fails after an await rejects with the cause';
  describe('slicewise/worker', () => workerTests(() => page, impossible));
}
