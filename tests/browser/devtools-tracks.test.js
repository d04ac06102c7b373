import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { root } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';
import { loadInDevTools } from '../support/trace-engine.js';

const PROGRAM = `
  import { unstable_LowPriority, unstable_scheduleCallback } from 'slicewise';
  import { startTrace } from 'slicewise/trace';
  startTrace({ devTools: true });
  window.done = new Promise((resolve) => {
    unstable_scheduleCallback(unstable_LowPriority, function report() {
      setTimeout(resolve);
    });
  });`;

/** Most of these tasks take less than a step of the clock. */
const TINY_TASKS = `
  import { run } from 'slicewise/tasks';
  import { startTrace } from 'slicewise/trace';
  startTrace({ devTools: true });
  const jobs = Array.from({ length: 200 }, () => run(() => {}));
  window.done = Promise.all(jobs).then(() => new Promise((resolve) => setTimeout(resolve, 10)));`;

async function profile(t, contents) {
  const stdin = { contents, resolveDir: root };
  const { outputFiles } = await build({ stdin, bundle: true, write: false });
  const browser = await launch();
  t.after(() => browser.close());
  const page = await openPage(browser);

  await page.tracing.start({ categories: ['-*', 'devtools.timeline'] });
  await page.addScriptTag({ content: outputFiles[0].text });
  await page.evaluate(() => window.done);
  return Buffer.from(await page.tracing.stop());
}

test("a profile taken by Chromium has the trace's custom tracks", async (t) => {
  const { traceEvents } = JSON.parse(await profile(t, PROGRAM));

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

test('on those tracks, DevTools nests no run in another', async (t) => {
  const { custom } = await loadInDevTools(await profile(t, TINY_TASKS));
  const [{ name, entriesByTrack }] = custom.extensionTrackData;
  const depths = entriesByTrack.Normal.map((entry) => custom.entryToNode.get(entry).depth);
  assert.deepEqual([name, depths], ['Slicewise', Array(200).fill(0)]);
});
