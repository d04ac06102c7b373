import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { root } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';

const PROGRAM = `
  import { unstable_LowPriority, unstable_scheduleCallback } from 'slicewise';
  import { startTrace } from 'slicewise/trace';
  startTrace({ devTools: true });
  window.done = new Promise((resolve) => {
    unstable_scheduleCallback(unstable_LowPriority, function report() {
      setTimeout(resolve);
    });
  });`;

test("a profile taken by Chromium has the trace's custom tracks", async (t) => {
  const stdin = { contents: PROGRAM, resolveDir: root };
  const { outputFiles } = await build({ stdin, bundle: true, write: false });
  const browser = await launch();
  t.after(() => browser.close());
  const page = await openPage(browser);

  await page.tracing.start({ categories: ['-*', 'devtools.timeline'] });
  await page.addScriptTag({ content: outputFiles[0].text });
  await page.evaluate(() => window.done);
  const { traceEvents } = JSON.parse(Buffer.from(await page.tracing.stop()));

  const entries = traceEvents
    .filter(({ name }) => name === 'TimeStamp')
    .map(({ args }) => args.data);
  assert.deepEqual(
    entries.map(({ message, track, trackGroup }) => [message, track, trackGroup]),
    [
      ['report #1', 'Low', 'Slicewise'],
      ['slice (empty)', 'Slices', 'Slicewise'],
    ],
  );
  assert.ok(entries.every(({ start, end }) => start > 0 && end >= start));
});
