// `afterPaint` in real browsers.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { buildSync } from 'esbuild';
import { root } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';
import { inFrameOffScreen, inWorker } from '../support/elsewhere.js';

const contents = `
  import * as tasks from 'slicewise/tasks';
  globalThis.tasks = tasks;`;
const [{ text: bundle }] = buildSync({
  stdin: { contents, resolveDir: root },
  bundle: true,
  write: false,
}).outputFiles;

/** In how many of 8 tries the browser has rendered the feedback by the end of the wait. */
async function timesRendered(name) {
  const wait = { afterPaint: tasks.afterPaint, frame: () => new Promise(requestAnimationFrame) };
  const feedback = document.body.appendChild(document.createElement('div'));
  let renderedHeight;
  // Its callback is the last script of a frame, and the paint follows in the same task.
  new ResizeObserver(([{ contentRect }]) => (renderedHeight = contentRect.height)).observe(
    feedback,
  );
  let count = 0;
  for (let height = 1; height <= 8; height++) {
    await new Promise((resolve) => setTimeout(resolve, height));
    feedback.style.height = `${height}px`;
    await wait[name]();
    if (renderedHeight === height) count++;
  }
  return count;
}

const reporting = (send) => `${bundle}; tasks.afterPaint().then(() => ${send}('resolved', '*'));`;

for (const name of ['chromium', 'firefox']) {
  describe(name, () => {
    let browser;
    let page;
    before(async () => {
      browser = await launch(name);
      page = await openPage(browser);
      await page.addScriptTag({ content: bundle });
    });
    after(() => browser?.close());

    test('feedback is rendered first in every try, also beside a job', async () => {
      assert.equal(await page.evaluate(timesRendered, 'frame'), 0);
      assert.equal(await page.evaluate(timesRendered, 'afterPaint'), 8);
      await page.evaluate(() => {
        window.spin = tasks.latest(function* () {
          for (;;) yield;
        });
        spin();
      });
      assert.equal(await page.evaluate(timesRendered, 'afterPaint'), 8);
      await page.evaluate(() => spin.abort());
    });

    test('it resolves in a worker, and in a frame that is off screen', async () => {
      assert.equal(
        await page.evaluate(inWorker, reporting('((text) => postMessage(text))')),
        'resolved',
      );
      assert.equal(
        await page.evaluate(inFrameOffScreen, reporting('parent.postMessage')),
        'resolved',
      );
    });

    test('it goes on resolving when the tab is hidden', async () => {
      const loop = page.evaluate(async () => {
        while (!document.hidden) await tasks.afterPaint();
        for (let call = 0; call < 100; call++) await tasks.afterPaint();
        return document.visibilityState;
      });
      await (await browser.newPage()).bringToFront();
      assert.deepEqual([await loop, page.problems], ['hidden', []]);
    });
  });
}
