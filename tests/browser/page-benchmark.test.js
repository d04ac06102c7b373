import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch } from '../support/browser.js';
import { openEssay, outputs, press, texts } from '../support/essay.js';

const browser = await launch();
after(() => browser.close());

test('the benchmark draws every side, and its verdicts follow from its bars', async () => {
  const page = await openEssay(browser);
  await press(page, '#benchmark', 'Run the benchmark');
  const verdicts = await outputs(page, '#benchmark');
  assert.deepEqual(
    verdicts.map((text) => text.split(':')[0]),
    ['Bursts of 1', 'Bursts of 100', 'Bursts of 10,000', 'Random delays', 'Schedule, then cancel'],
  );

  const costsOf = async (side) =>
    (await texts(page, `#benchmark [data-side="${side}"]`)).map((text) =>
      Number(text.replace(/\D/g, '')),
    );
  const [peer, slicewise] = [await costsOf('scheduler'), await costsOf('Slicewise')];
  assert.equal((await costsOf('Floor')).filter((cost) => cost > 0).length, 3);
  for (const [row, verdict] of verdicts.entries()) {
    const [, times, kind] = verdict.match(/([\d.]+) times as (fast|slow)/);
    const speed = peer[row] / slicewise[row];
    const expected = kind === 'fast' ? speed : 1 / speed;
    assert.ok(Math.abs(times - expected) < 0.05 + expected / 20, `${verdict}, but ${expected}`);
  }
  assert.deepEqual(page.problems, []);
  await page.close();
});
