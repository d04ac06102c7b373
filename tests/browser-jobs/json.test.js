// `slicewise/json` where browsers are stricter than Node.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { buildSync } from 'esbuild';
import { root } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';

const [bundle] = buildSync({
  stdin: {
    contents: "export * from 'slicewise/json'; export * from 'slicewise/tasks'",
    resolveDir: root,
  },
  globalName: 'json',
  bundle: true,
  write: false,
}).outputFiles;

for (const name of ['chromium', 'firefox']) {
  describe(name, () => {
    let browser;
    let page;
    before(async () => {
      browser = await launch(name);
      page = await openPage(browser);
      await page.addScriptTag({ content: bundle.text });
    });
    after(() => browser.close());

    test('bytes in resizable or shared memory are parsed', async () => {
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

    test('millions of escapes overflow no stack, with or without a mistake after them', async () => {
      const outcomes = await page.evaluate(async () => {
        const { parse } = globalThis.json;
        const escapes = '\\u0041'.repeat(5e6);
        const { name, position } = await parse(`{"${escapes}"x`).catch((error) => error);
        const [[key, [value]]] = Object.entries(await parse(`{"${escapes}":["${escapes}"]}`));
        return [name, position, key.length, value.length];
      });
      assert.deepEqual(outcomes, ['SyntaxError', 3e7 + 3, 5e6, 5e6]);
    });

    test('what a stream has written to a file, each source reads back', async () => {
      const counts = await page.evaluate(async () => {
        const { filter, items, jsonLines, lines, stringifyStream } = globalThis.json;
        const rows = Array.from({ length: 50_000 }, (_, id) => ({ id, name: `é😀 ${id}` }));
        const file = await new Response(stringifyStream({ rows }, { indent: 1 })).blob();
        const expected = JSON.stringify({ rows }, null, 1).split('\n');
        const isInPlace = (row, index) => row.name === rows[index].name;
        const log = new Blob([rows.map((row) => JSON.stringify(row)).join('\r\n')]);
        let iterated = 0;
        for await (const row of jsonLines(log)) if (isInPlace(row, iterated)) iterated++;
        const found = await filter(items(file, { path: ['rows'] }), isInPlace);
        const same = await filter(lines(file), (line, index) => line === expected[index]);
        return [iterated, found.length, same.length];
      });
      assert.deepEqual(counts, [50_000, 50_000, 200_004]);
    });

    test('a fetch is parsed, unless its bytes are not UTF-8', async () => {
      const outcomes = await page.evaluate(() => {
        const urls = ['%C3%BC', '%FC'].map((bytes) => `data:application/json,"Z${bytes}rich"`);
        return Promise.all(urls.map((url) => globalThis.json.parse(fetch(url)).catch(String)));
      });
      assert.deepEqual(outcomes, ['Zürich', 'TypeError: parse: the input is not UTF-8']);
    });
  });
}
