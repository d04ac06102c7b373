import assert from 'node:assert/strict';
import { test } from 'node:test';
import { floorRemark, overallVerdict, verdict } from '../../web/benchmark/verdict.js';
import { openEssay, outputs, press, sharedBrowser, texts } from '../support/essay.js';
import { steadyClock } from '../support/steady-clock.js';

const browser = await sharedBrowser();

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
  for (const [row, text] of verdicts.entries()) {
    const [, times = 1, kind] = text.match(/(?:([\d.]+) times as (fast|slow)|about the same)$/);
    const speed = peer[row] / slicewise[row];
    const expected = kind === 'slow' ? 1 / speed : speed;
    const margin = (kind ? 0.05 : 0.1) + expected / 20;
    assert.ok(Math.abs(times - expected) < margin, `${text}, but ${expected}`);
    assert.notEqual(times, '1.0');
  }
  assert.match(
    (await texts(page, '#benchmark .overall'))[0],
    /^Overall, .* Of 5 tests, Slicewise won \d/,
  );
  assert.deepEqual(page.problems, []);
  await page.close();
});

/** Runs in the page. Every sample then lasts about a second, but the floor's last a little longer. */
function rigTheRace() {
  const [SAMPLES, BURST_SAMPLES] = [65, 45]; // in the bursts, every third is the floor's
  const look = performance.now;
  const { postMessage } = MessagePort.prototype;
  let skipped = 0;
  performance.now = () => look() + skipped;
  // A sample is one slice, so it posts one message.
  MessagePort.prototype.postMessage = function post(...message) {
    const meter = document.querySelector('#benchmark progress');
    const sample = Math.round((meter?.value ?? 0) * SAMPLES);
    skipped += sample < BURST_SAMPLES && sample % 3 === 2 ? 1050 : 1000;
    postMessage.apply(this, message);
  };
}

test('a race that is nearly a tie is called one, and beating the floor is remarked on', async () => {
  const prepare = async (tab) => {
    await tab.evaluateOnNewDocument(steadyClock, 0.00002);
    await tab.evaluateOnNewDocument(rigTheRace);
  };
  const page = await openEssay(browser, { prepare });
  await press(page, '#benchmark', 'Run the benchmark');
  assert.deepEqual(
    (await outputs(page, '#benchmark')).map((text) => text.split(': ')[1]),
    Array(5).fill('the two are about the same'),
  );
  assert.deepEqual(await texts(page, '#benchmark .overall'), [
    'Overall, the two are about the same. Of 5 tests, Slicewise won 0, tied 5 and lost 0.',
  ]);
  const remarks = await texts(page, '#benchmark .costs .note');
  assert.equal(remarks.filter((text) => text.includes('beat the floor')).length, 3);
  await page.close();
});

const result = (...costs) => ({
  costs: costs.map((cost, index) => ({ side: ['scheduler', 'Slicewise', 'Floor'][index], cost })),
});

test('a near tie is about the same, in one test and overall', () => {
  assert.equal(verdict(result(100, 104)), 'the two are about the same');
  assert.equal(verdict(result(104, 100)), 'the two are about the same');
  assert.equal(verdict(result(100, 120)), 'Slicewise is 1.2 times as slow');
  assert.deepEqual(overallVerdict([result(200, 100), result(100, 200), result(100, 101)]), {
    headline: 'Overall, the two are about the same.',
    tally: 'Of 3 tests, Slicewise won 1, tied 1 and lost 1.',
  });
  const { headline } = overallVerdict([result(400, 100), result(100, 100)]);
  assert.equal(headline, 'Overall, Slicewise is 2.0 times as fast.');
});

test('beating the floor is remarked on', () => {
  assert.match(floorRemark(result(300, 95, 100)), /^Slicewise beat the floor/);
  assert.equal(floorRemark(result(300, 105, 100)), '');
  assert.equal(floorRemark(result(300, 95)), '');
});
