// `slicewise/json` where browsers are stricter than Node.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { root } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';

test('bytes in resizable or shared memory are parsed', async (t) => {
  const [bundle] = buildSync({
    stdin: { contents: "export * from 'slicewise/json'", resolveDir: root },
    globalName: 'json',
    bundle: true,
    write: false,
  }).outputFiles;
  const browser = await launch();
  t.after(() => browser.close());
  const page = await openPage(browser);
  await page.addScriptTag({ content: bundle.text });
  const values = await page.evaluate(() => {
    const bytes = new TextEncoder().encode('["é"]');
    const resizable = new ArrayBuffer(bytes.length, { maxByteLength: 100 });
    const shared = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer;
    const views = [resizable, shared].map((buffer) => new Uint8Array(buffer, 0, bytes.length));
    for (const view of views) view.set(bytes);
    return Promise.all(views.map((view) => globalThis.json.parse(view)));
  });
  assert.deepEqual(values, [['é'], ['é']]);
});
