// The rule for frames in real browsers. tests/node/jobs-frames.test.js has the rule's details.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { buildSync } from 'esbuild';
import { root } from '../../js/tools/shell.js';
import { launch, openPage, PATIENCE_MS } from '../support/browser.js';
import { inFrameOffScreen, inWorker } from '../support/elsewhere.js';

const [{ text: bundle }] = buildSync({
  entryPoints: [join(root, 'tests/support/frames-program.js')],
  bundle: true,
  globalName: 'program',
  write: false,
}).outputFiles;

const reporting = (send) => `${bundle}; program.waitsOnce(() => true).then((n) => ${send});`;

for (const name of ['chromium', 'firefox']) {
  describe(name, { timeout: 2 * PATIENCE_MS }, () => {
    let browser;
    let page;
    before(async () => {
      browser = await launch(name);
      page = await openPage(browser);
      await page.addScriptTag({ content: bundle });
    });
    after(() => browser?.close());

    test("an animation's frame that is due comes before a job's next turn", async () => {
      const ownPage = await openPage(browser);
      await ownPage.addScriptTag({ content: bundle });
      const order = await ownPage.evaluate(() => program.turnsAndFrames(20));
      await ownPage.close();
      assert.deepEqual(order, Array(20).fill(['turn', 'frame']).flat());
    });

    test('a job never waits in a worker, and goes on in a frame that is off screen', async () => {
      assert.equal(await page.evaluate(inWorker, reporting('postMessage(n)')), 0);
      const offScreen = reporting("parent.postMessage('ended', '*')");
      assert.equal(await page.evaluate(inFrameOffScreen, offScreen), 'ended');
    });

    test('a job stops waiting when its tab is hidden', async () => {
      const waits = page.evaluate(() => program.waitsOnce(() => document.hidden));
      await (await browser.newPage()).bringToFront();
      assert.deepEqual([await waits, page.problems], [0, []]);
    });
  });
}
