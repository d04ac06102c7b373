// docs/examples/search-box, bundled as a user would bundle it.
import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { root } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';

const example = join(root, 'docs/examples/search-box');
const built = join(root, 'build/search-box');
let browser;

before(async () => {
  await build({
    entryPoints: [join(example, 'main.js')],
    outdir: built,
    bundle: true,
  });
  copyFileSync(join(example, 'index.html'), join(built, 'index.html'));
  browser = await launch('chromium', ['--allow-file-access-from-files']);
});

after(() => browser?.close());

function counted(page, text) {
  const shows = (expected) => document.querySelector('#count').textContent === expected;
  return page.waitForFunction(shows, { polling: 25 }, text);
}

async function openExample() {
  const page = await openPage(browser, pathToFileURL(join(built, 'index.html')).href);
  await counted(page, '100000 rows match “”');
  return page;
}

test('typing finds rows, whatever their case and accents', async () => {
  const page = await openExample();
  await page.type('input', 'ECRU ot');
  await counted(page, '2500 rows match “ECRU ot”');
  assert.equal(await page.$eval('li', (item) => item.textContent), 'écru otter 39');
  assert.deepEqual(page.problems, []);
});

test('a keystroke shows at once, and the search that it interrupts is thrown away', async () => {
  const page = await openExample();
  // Keystrokes come from inside the page, between two slices, so the machine's speed cannot matter.
  const seen = await page.evaluate(async () => {
    const text = (selector) => document.querySelector(selector).textContent;
    const record = { echoes: [], counts: [], comparisons: 0 };
    new MutationObserver(() => record.counts.push(text('#count'))).observe(
      document.querySelector('#count'),
      { childList: true },
    );

    const { get } = Object.getOwnPropertyDescriptor(Intl.Collator.prototype, 'compare');
    let searching;
    Object.defineProperty(Intl.Collator.prototype, 'compare', {
      get() {
        record.comparisons++;
        searching();
        return get.call(this);
      },
    });

    for (const value of ['a', 'am', 'amb']) {
      const input = Object.assign(document.querySelector('input'), { value });
      input.dispatchEvent(new Event('input'));
      await null;
      record.echoes.push(text('#echo'));
      await new Promise((resolve) => {
        searching = resolve;
      });
    }
    window.record = record;
    return record;
  });
  assert.deepEqual(seen.echoes, ['You typed: a', 'You typed: am', 'You typed: amb']);
  assert.ok(seen.comparisons < 200_000, 'the first two searches should not have finished');

  await counted(page, '12500 rows match “amb”');
  assert.deepEqual(await page.evaluate(() => window.record.counts), ['12500 rows match “amb”']);
  assert.deepEqual(page.problems, []);
});
