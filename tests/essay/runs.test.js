// What every timed run offers: progress, a way to stop, and nothing stale or queued.
import assert from 'node:assert/strict';
import { afterEach, before, describe, test } from 'node:test';
import { button, fill, idle, outputs, press, sharedEssay, texts } from '../support/essay.js';
import { steadyClock } from '../support/steady-clock.js';

/**
 * Runs in the page. While the gate is shut, no scheduler made since gets a slice after the first
 * few, so a run stays under way for as long as a test needs, on any machine.
 */
function installGate() {
  const { postMessage } = MessagePort.prototype;
  const older = new Set();
  let held = null;
  let allowed = 0;
  MessagePort.prototype.postMessage = function post(...message) {
    if (!held) older.add(this);
    if (older.has(this) || allowed-- > 0) postMessage.apply(this, message);
    else held.push(() => postMessage.apply(this, message));
  };
  window.gate = {
    shutAfter(slices) {
      held = [];
      allowed = slices;
    },
    holds: () => held.length > 0,
    open() {
      const posts = held ?? [];
      held = null;
      for (const post of posts) post();
    },
  };
}

const page = await sharedEssay({ first: [steadyClock, installGate] });

async function setOrders(orders, cost, slice) {
  await fill(page, '#slicing', 'Orders', `${orders}`);
  await fill(page, '#slicing', 'Cost, ms each', `${cost}`);
  await fill(page, '#slicing', 'Slice, ms', `${slice}`);
}

describe('in the middle of the sliced orders', () => {
  before(async () => {
    await setOrders(20, 2, 1);
    await press(page, '#slicing', 'Process in slices');
  });

  async function begin() {
    await page.evaluate(() => gate.shutAfter(10));
    await (await button(page, '#slicing', 'Process in slices')).press('Enter');
    await page.waitForFunction(() => gate.holds(), { polling: 25 });
  }

  async function end() {
    await page.evaluate(() => gate.open());
    await idle(page);
  }
  afterEach(end);

  test('the progress shows, the old result is gone, and the page has not moved', async () => {
    const chainTop = () => page.$eval('#chain', (section) => section.offsetTop);
    await page.evaluate(() => document.fonts.ready);
    const top = await chainTop();
    assert.equal((await outputs(page, '#slicing')).length, 1);
    await begin();
    const share = await page.$eval('#slicing progress', (meter) => meter.position);
    assert.ok(share > 0 && share <= 0.5, `${share}`);
    assert.deepEqual(await outputs(page, '#slicing'), []);
    assert.equal(await chainTop(), top);
    await end();
    assert.match((await outputs(page, '#slicing'))[0], /^20 orders/);
  });

  test('other experiments say why they wait, and a press on them is not queued', async () => {
    await begin();
    assert.deepEqual(await texts(page, '#priorities .waiting'), [
      'Waits until “Processing orders” has finished',
    ]);
    await (await button(page, '#priorities', 'Run the five tasks')).click();
    assert.ok(await (await page.$('.run-bar')).isIntersectingViewport());
    await end();
    assert.deepEqual(await outputs(page, '#priorities'), []);
    assert.deepEqual(await texts(page, '.waiting, .run-bar'), []);
  });

  for (const [way, stop] of [
    ['Stop', async () => (await button(page, '#slicing', 'Stop')).press('Enter')],
    ['Escape', () => page.keyboard.press('Escape')],
  ]) {
    test(`${way} ends the run, and the earlier result and the focus are back`, async () => {
      const earlier = await outputs(page, '#slicing');
      await begin();
      const meter = await page.$('#slicing progress');
      await stop();
      await end();
      assert.ok((await meter.evaluate((element) => element.position)) <= 0.5, 'the work went on');
      assert.deepEqual(await outputs(page, '#slicing'), earlier);
      assert.match((await texts(page, '#slicing .stopped'))[0], /^You stopped the run/);
      assert.deepEqual(await texts(page, ':focus'), ['Process in slices']);
    });
  }
});

test('the benchmark stops at the first progress that it shows', async () => {
  const start = await button(page, '#benchmark', 'Run the benchmark');
  const meter = await start.evaluateHandle(async (element) => {
    await element.click();
    const progress = element.form.querySelector('progress');
    const stop = element.form.querySelector('[aria-label="Stop"]');
    new MutationObserver(() => stop.click()).observe(progress, { attributes: true });
    return progress;
  });
  await idle(page);
  const share = await meter.evaluate((element) => element.position);
  assert.ok(share > 0 && share < 0.05, `${share}`);
  assert.equal((await texts(page, '#benchmark .stopped')).length, 1);
  assert.deepEqual(await outputs(page, '#benchmark'), []);
});

test('work that is longer than its slice is said to overrun', async () => {
  for (const orders of [1, 3]) {
    await setOrders(orders, 6, 1);
    await press(page, '#slicing', 'Process in slices');
    assert.match((await texts(page, '#slicing .explanation'))[0], /overran its slice of 1\sms/);
  }
});

describe('the typing box', () => {
  test('shows every letter of a key that is held', async () => {
    const box = await page.$('#slicing input[type="text"]');
    await box.focus();
    const unseen = await box.evaluate((input) => {
      let count = 0;
      for (let letter = 0; letter < 300; letter++) {
        const before = input.value;
        document.execCommand('insertText', false, 'm');
        if (input.value === before || input.scrollWidth > input.clientWidth) count++;
      }
      return count;
    });
    assert.equal(unseen, 0);
  });

  test('keeps the focus when "Zoom in" is pressed, so that a space is a space', async () => {
    const box = await page.$('#c-program input[type="text"]');
    await box.type('a');
    await (await button(page, '#c-program', 'Zoom in')).click();
    await page.keyboard.type(' b');
    await page.keyboard.press('Escape');
    assert.equal(await box.evaluate((input) => input.value), 'a b');
  });
});
