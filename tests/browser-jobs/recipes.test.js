// The manual's recipes that need a browser, bundled as a user would bundle them.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { build } from 'esbuild';
import { serve } from '../../js/tools/serve.js';
import { root } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';

const outdir = join(root, 'build/recipes');
let server;
let browser;
let page;

before(async () => {
  const entryPoints = [join(root, 'docs/examples/browser/*.js')];
  await build({ entryPoints, outdir, bundle: true, format: 'esm' });
  writeFileSync(join(outdir, 'index.html'), '<!doctype html><link rel="icon" href="data:,">');
  server = await serve(outdir);
  browser = await launch('chromium');
  page = await openPage(browser, server.url);
});

after(async () => {
  await browser?.close();
  await server?.close();
  assert.deepEqual(page.problems, []);
});

test('all rows are added in order, and those far from the screen are not rendered', async () => {
  const seen = await page.evaluate(async () => {
    const { showRows } = await import('./rows.js');
    const texts = Array.from({ length: 20_000 }, (_, id) => `row ${id}`);
    await showRows(document.body, texts);
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const rows = [...document.querySelectorAll('div > div')];
    const isRendered = (row) => row.checkVisibility({ contentVisibilityAuto: true });
    return {
      inOrder: rows.map((row) => row.textContent).join() === texts.join(),
      rendered: [rows[0], rows.at(-1)].map(isRendered),
      leavesRoom: document.body.offsetHeight > 0.9 * rows.length * rows[0].offsetHeight,
    };
  });
  assert.deepEqual(seen, { inOrder: true, rendered: [true, false], leavesRoom: true });
});

test('a diff runs in the worker, and an abort ends a long one', async () => {
  const results = await page.evaluate(async () => {
    const { compare } = await import('./worker-client.js');
    const lines = (prime) => Array.from({ length: 1e5 }, (_, id) => (id * id) % prime).join('\n');
    const long = compare(lines(89), lines(97), AbortSignal.timeout(500));
    const stopped = await long.catch(({ name }) => name);
    return [stopped, ...(await compare('a\nb\n', 'a\nc\n')).map(({ value }) => value)];
  });
  assert.deepEqual(results, ['TimeoutError', 'a\n', 'b\n', 'c\n']);
});

test('every row is committed, and a failure keeps the ranges before it', async () => {
  const results = await page.evaluate(async () => {
    const { saveAll } = await import('./save.js');
    const resultOf = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));

    async function save(name, rows) {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore('rows', { keyPath: 'id' });
        store.createIndex('code', 'code', { unique: true });
      };
      const database = await resultOf(opening);
      const error = await saveAll(database, rows).catch(({ name }) => name);
      const count = await resultOf(database.transaction('rows').objectStore('rows').count());
      return { count, error };
    }

    const rows = Array.from({ length: 3000 }, (_, id) => ({ id, code: id }));
    return [await save('whole', rows), await save('clash', rows.with(250, { id: 250, code: 0 }))];
  });
  assert.deepEqual(results, [{ count: 3000 }, { count: 200, error: 'ConstraintError' }]);
});

test('a CSV file gives its rows wherever a chunk ends, or an error, and can be stopped', async () => {
  const outcomes = await page.evaluate(async () => {
    const { readCsv } = await import('./csv.js');
    const read = (text, signal) =>
      readCsv(new Blob([text]), signal).catch((error) => error.message);
    // A row has 19 characters, so the chunks end at every place in a row.
    const text = `\ufeffid;note\r\n${'7;"é😀\r\n""a"";bc"\r\n'.repeat(60_000)}`;
    const rows = await read(text);
    const controller = new AbortController();
    const stopped = read(text.repeat(20).replaceAll('\ufeff', ''), controller.signal);
    setTimeout(() => controller.abort(new Error('stopped')), 20);
    return [
      rows.length,
      [...new Set(rows.map((row) => JSON.stringify(row)))].map((row) => JSON.parse(row)),
      await stopped,
      await read('id\n1\n'),
      await read(''),
      await read(`${text}8;"open`),
      await readCsv(new Blob([Uint8Array.of(0xfc)])).catch(({ name }) => name),
    ];
  });
  assert.deepEqual(outcomes, [
    60_000,
    [{ id: '7', note: 'é😀\r\n"a";bc' }],
    'stopped',
    [{ id: '1' }],
    [],
    'Row 60001: Quoted field unterminated',
    'TypeError',
  ]);
});
