// WebKit has no scheduler of the standard, so ours is compared with Chromium's logs. And it has a
// JSON parser and regular expressions of its own.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { build } from 'esbuild';
import { serve } from '../../js/tools/serve.js';
import { root } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';
import { makePrograms, runPrograms } from '../support/posting-programs.js';
import { writePage } from '../support/react-app.js';

const folder = join(root, 'build/webkit/standard');
const contents = `
  import * as json from 'slicewise/json';
  import { install } from 'slicewise/standard';
  install({ replace: true });
  window.json = json;`;

export function standardTests(page) {
  let server;
  before(async () => {
    const outfile = join(folder, 'index.js');
    await build({ stdin: { contents, resolveDir: root }, bundle: true, outfile });
    writePage(folder, 'index.js');
    server = await serve(folder);
    await page.goto(server.url);
  });
  after(() => server?.close());

  test("random programs give Chromium's logs", async (t) => {
    const chromium = await launch();
    t.after(() => chromium.close());
    const programs = makePrograms(300);
    const expected = await (await openPage(chromium)).evaluate(runPrograms, programs);
    assert.deepEqual(await page.evaluate(runPrograms, programs), expected);
  });

  test('an idle callback that wants 10 ms gets them', async () => {
    const { didTimeout, left } = await page.evaluate(async () => {
      for (;;) {
        const deadline = await new Promise((resolve) => requestIdleCallback(resolve));
        const left = deadline.timeRemaining();
        if (left >= 10) return { didTimeout: deadline.didTimeout, left };
      }
    });
    assert.equal(didTimeout, false);
    assert.ok(left <= 50.5, `${left} ms`);
  });

  test('large JSON is written and parsed', async () => {
    const agreements = await page.evaluate(async () => {
      const list = (item) => Array.from({ length: 50_000 }, (_, index) => item(index));
      const value = [
        list((id) => ({ id, a: [['"']] })),
        list(() => 0),
        list(() => []),
        '\n'.repeat(1e6),
      ];
      const text = JSON.stringify(value);
      const parsed = await json.parse(new Response(text));
      const { position } = await json.parse(`${text.slice(0, -2)}\\x"]`).catch((error) => error);
      return [(await json.stringify(parsed)) === text, position === text.length - 1];
    });
    assert.deepEqual(agreements, [true, true]);
  });
}
