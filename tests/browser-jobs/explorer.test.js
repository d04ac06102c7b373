// docs/examples/explorer, built by Vite and used as a person would use it.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { build, createServer } from 'vite';
import { serve } from '../../js/tools/serve.js';
import { root } from '../../js/tools/shell.js';
import { launch, openPage, PATIENCE_MS } from '../support/browser.js';
import { scratchFolder } from '../support/install.js';

const app = { root: join(root, 'docs/examples/explorer'), logLevel: 'error' };
const folder = scratchFolder();
const exported = join(folder, 'rows.json');
const CITIES = ['Zürich', 'Oslo', 'accra', '<b>Lima</b>'];
const rows = Array.from({ length: 200_000 }, (_, id) => ({
  id,
  city: CITIES[id % 4],
  change: ((id * 7919) % 1000) / 4 - 100,
}));
let server;
let browser;
let page;

before(async () => {
  writeFileSync(join(folder, 'large.json'), JSON.stringify(rows));
  writeFileSync(join(folder, 'large.jsonl'), rows.map((row) => JSON.stringify(row)).join('\n'));
  await build({ ...app, build: { outDir: join(folder, 'site') } });
  server = await serve(join(folder, 'site'));
  const downloadBehavior = { policy: 'allow', downloadPath: folder };
  browser = await launch('chromium', [], { downloadBehavior });
});

after(async () => {
  await browser?.close();
  await server?.close();
});

beforeEach(async () => {
  rmSync(exported, { force: true });
  page = await openPage(browser, server.url);
});

afterEach(async () => {
  await page.close();
  assert.deepEqual(page.problems, []);
});

const press = (name) => page.locator(`button::-p-text(${name})`).click();
const textsOf = (selector) => page.$$eval(selector, (all) => all.map((each) => each.textContent));
const untilText = (selector, text) =>
  page.waitForFunction(
    (selector, text) => document.querySelector(selector)?.textContent.includes(text),
    { polling: 'mutation' },
    selector,
    text,
  );
const untilIdle = () => page.waitForSelector('progress', { hidden: true });

async function open(name, content) {
  if (content !== undefined) writeFileSync(join(folder, name), content);
  const input = await page.waitForSelector('[type=file]');
  const [chooser] = await Promise.all([page.waitForFileChooser(), input.click()]);
  await chooser.accept([join(folder, name)]);
}

async function openLarge(name = 'large.json') {
  await open(name);
  await untilText('[role=status]', '200,000 of 200,000 rows.');
}

async function exportRows() {
  await press('Export');
  const deadline = Date.now() + PATIENCE_MS;
  while (!existsSync(exported) && Date.now() < deadline) await sleep(20);
  return readFileSync(exported, 'utf8');
}

/** Presses Cancel from inside the page as soon as it shows, so the machine's speed cannot matter. */
async function cancel(label, action) {
  await page.evaluate((label) => {
    window.cancelled = new Promise((resolve) => {
      new MutationObserver((_, observer) => {
        const shown = document.querySelector('label:has(progress)');
        if (!shown?.textContent.startsWith(label)) return;
        observer.disconnect();
        resolve(shown.nextElementSibling.click());
      }).observe(document.body, { childList: true, subtree: true });
    });
  }, label);
  await action();
  await page.evaluate(() => window.cancelled);
  assert.deepEqual(await textsOf('progress, [role=alert]'), []);
}

/** As by pasting. React ignores a value that a script assigns. */
async function fillTexts(...texts) {
  for (const [index, area] of (await page.$$('textarea')).entries()) {
    await area.evaluate((element) => element.select());
    await area.focus();
    await page.keyboard.sendCharacter(texts[index]);
  }
}

for (const name of ['large.json', 'large.jsonl']) {
  test(`${name} fills one bar, and is searched, sorted and exported`, async () => {
    await page.evaluate(() => {
      window.shares = [];
      new MutationObserver(() => {
        const bar = document.querySelector('progress[value]');
        if (bar?.labels[0].textContent.startsWith('Opening')) window.shares.push(bar.value);
      }).observe(document.body, { attributeFilter: ['value'], subtree: true });
    });
    await openLarge(name);
    const shares = await page.evaluate(() => window.shares);
    assert.ok(shares[0] < 0.5 && shares.at(-1) > 0.5, `both stages were drawn: ${shares}`);
    assert.deepEqual(
      shares,
      shares.toSorted((a, b) => a - b),
    );
    assert.deepEqual(await textsOf('tr:nth-child(4) td'), ['3', '<b>Lima</b>', '89.25']);

    await page.type('[type=search]', 'ZÜR');
    await untilText('[role=status]', '50,000 of 200,000 rows match “ZÜR”');
    for (const direction of ['ascending', 'descending']) {
      await press('change');
      await page.waitForSelector(`[aria-sort=${direction}]`);
    }
    const expected = rows
      .filter((row) => row.city === 'Zürich')
      .sort((a, b) => b.change - a.change);
    const ids = expected.slice(0, 50).map((row) => `${row.id}`);
    assert.deepEqual(await textsOf('td:first-child'), ids);
    assert.ok((await exportRows()) === JSON.stringify(expected, null, 2));
  });
}

test('opening, sorting, searching and exporting can be cancelled, and done again', async () => {
  await cancel('Opening', () => open('large.json'));
  assert.deepEqual(await textsOf('#table h2'), []);
  await openLarge();

  await cancel('Finding', () => press('city'));
  await cancel('Finding', () => page.type('[type=search]', 'z'));
  await cancel('Exporting', () => press('Export'));
  assert.deepEqual(await textsOf('[aria-sort]'), []);
  await untilText('[role=status]', '200,000 of 200,000 rows.');

  await page.type('[type=search]', 'ü');
  await untilText('[role=status]', '50,000 of');
  assert.equal(
    JSON.parse(await exportRows()).length,
    50_000,
    'the first file is the second export',
  );
});

test('two texts are compared in a worker, also after a long comparison was cancelled', async () => {
  const words = (letter) => Array.from({ length: 20_000 }, (_, at) => letter + at).join(' ');
  await fillTexts(words('a'), words('b'));
  const started = new Promise((resolve) => page.once('workercreated', resolve));
  await press('Compare');
  await started;
  await press('Cancel');
  await untilIdle();
  assert.deepEqual(await textsOf('output, [role=alert]'), ['']);

  await fillTexts('a <i>slow</i> page', 'a <i>quick</i> page');
  await press('Compare');
  await untilText('output', 'a <i>slowquick</i> page');
  assert.deepEqual(await textsOf('del, ins'), ['slow', 'quick']);
});

test('a file from Windows with uneven rows is shown, sorted and exported unchanged', async () => {
  const lines = [
    '{"n":10,"constructor":"x"}',
    '',
    '{"n":"a"}',
    '{"n":"-1.5"}',
    '{"n":-2,"__proto__":[null]}',
    '{}',
  ];
  await open('UNEVEN.NDJSON', `\uFEFF${lines.join('\r\n')}\r\n`);
  await untilText('[role=status]', '5 of 5 rows.');
  assert.deepEqual(await textsOf('th'), ['n', 'constructor', '__proto__']);
  assert.equal((await exportRows()).replace(/\s/g, ''), `[${lines.filter(Boolean)}]`);
  await page.click('th button');
  await page.waitForSelector('[aria-sort]');
  assert.deepEqual(await textsOf('tbody tr'), ['-2[null]', '-1.5', '10x', '', 'a']);
});

test('a file that is no table gives a message, and the open table stays', async () => {
  await press('sample');
  await untilText('[role=status]', '200,000 of 200,000 rows.');
  for (const [name, content, message] of [
    ['numbers.json', '[{}, 2]', 'Row 2 is not an object'],
    ['broken.jsonl', '{}\n\n{"id":', 'line 3'],
    ['wrapped.json', '{"rows":[]}', 'array'],
    ['latin-1.json', Buffer.from('[{"city":"Zürich"}]', 'latin1'), 'UTF-8'],
  ]) {
    await open(name, content);
    await untilText('[role=alert]', message);
    assert.deepEqual(await textsOf('#table h2'), ['sample']);
  }
});

test("it also works on Vite's development server, where StrictMode repeats effects", async (t) => {
  const vite = await createServer({ ...app, cacheDir: join(folder, 'cache') });
  t.after(() => vite.close());
  await vite.listen();
  await page.goto(vite.resolvedUrls.local[0]);
  await openLarge();
  await press('Compare');
  await untilText('ins', 'answers');
});
