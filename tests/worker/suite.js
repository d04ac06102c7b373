// The tests of `slicewise/worker` for any browser's page.
import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, before, test } from 'node:test';
import { build } from 'esbuild';
import { serve } from '../../js/tools/serve.js';
import { root } from '../../js/tools/shell.js';
import { toolbox } from '../package/toolboxes.js';
import { scratchFolder } from '../support/install.js';
import {
  browserScenarios,
  moduleScenarios,
  scenarios,
  slowScenarios,
} from '../support/worker/scenarios.js';

const scripts = (...names) => names.map((name) => `tests/support/worker/${name}.js`);

async function serveSite() {
  const folder = scratchFolder();
  const packages = join(await toolbox('prebuilt-wasm'), 'node_modules');
  const bundle = (entryPoints, outdir, options) =>
    build({
      entryPoints,
      entryNames: '[name]',
      outdir: join(folder, outdir),
      absWorkingDir: root,
      nodePaths: [packages],
      bundle: true,
      ...options,
    });
  const classic = scripts('worker', 'throws', 'rejects', 'stray-errors');
  const modules = [...classic, ...scripts('late', 'throws-late'), 'tests/worker/packages.js'];
  await bundle(classic, 'classic');
  await bundle(modules, 'module', { format: 'esm' });
  await bundle(['tests/worker/page.js'], '.', { globalName: 'app' });
  for (const file of [
    'sql.js/dist/sql-wasm-browser.wasm',
    'brotli-wasm/pkg.web/brotli_wasm_bg.wasm',
  ]) {
    cpSync(join(packages, file), join(folder, 'module', basename(file)));
  }
  writeFileSync(join(folder, 'index.html'), '<!doctype html><script src="page.js"></script>');
  return serve(folder);
}

/**
 * @param {() => object} getPage Called once the tests run.
 * @param {string} [impossible] The scenario that this browser gives no means for.
 */
export function workerTests(getPage, impossible) {
  let server;
  before(async () => {
    server = await serveSite();
    await getPage().goto(server.url);
  });
  after(() => server?.close());
  const inPage = (...call) => getPage().evaluate((name, ...args) => app[name](...args), ...call);

  for (const [type, more] of Object.entries({ module: moduleScenarios, classic: {} })) {
    for (const name of Object.keys({
      ...scenarios,
      ...slowScenarios,
      ...browserScenarios,
      ...more,
    })) {
      if (name !== impossible)
        test(`${type} worker: ${name}`, () => inPage('playScenario', name, type));
    }
  }

  test('pictures and files cross, and an element is refused', async () => {
    assert.deepEqual(await inPage('pictures'), ['1,2,3,255', 0, 1, 'text', 'DataCloneError']);
  });

  test('diff gives its own result, and an abort ends a long comparison', async () => {
    assert.deepEqual(await inPage('diff'), ['TimeoutError', 2]);
  });

  test("marked's tokens cross whole", async () => {
    assert.deepEqual(await inPage('markdown'), [true, '/home']);
  });

  test('a database of sql.js survives an abort and an error, and gives 100,000 rows', async () => {
    assert.deepEqual(await inPage('sqlite'), {
      aborted: 'AbortError',
      failed: 'no such table: missing',
      rightRows: 100_000,
    });
  });

  test('brotli-wasm, which wasm-bindgen made, compresses and decompresses', async () => {
    const { isSmaller, isSame, failed } = await inPage('brotli');
    assert.deepEqual([isSmaller, isSame], [true, true]);
    assert.match(failed, /Brotli decompress failed/);
  });
}
