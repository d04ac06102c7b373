// The experiments that run on the real clock. The bounds are those that hold on any machine.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { launch } from '../support/browser.js';
import { button, fill, idle, openEssay, outputs, press, texts } from '../support/essay.js';

const numbersIn = (text, pattern) => {
  assert.match(text, pattern);
  return text.match(pattern).slice(1).map(Number);
};

const ORDERS =
  /^(\d+) orders in (\d+) slices? The timer got (\d+) turns?\. Longest block: ([\d.]+) ms\.$/;

async function slicingResult(page, name) {
  const [text] = await texts(page, `#slicing output[name="${name}"]`);
  const [orders, slices, turns, block] = numbersIn(text, ORDERS);
  return { orders, slices, turns, block };
}

async function checkChain(page) {
  const [timerLine, messageLine] = await outputs(page, '#chain');
  const [timer] = numbersIn(timerLine, /^setTimeout: 50 tasks in (\d+) ms$/);
  const [message] = numbersIn(messageLine, /^MessageChannel: 50 tasks in ([\d.]+) ms$/);
  assert.ok(timer >= 150, timerLine);
  assert.ok(message > 0, messageLine);
  assert.equal((await page.$$('#chain .hops circle')).length, 100);
}

for (const name of ['chromium', 'firefox']) {
  describe(`in ${name}`, () => {
    let browser;
    let page;
    before(async () => {
      browser = await launch(name);
      page = await openEssay(browser);
    });
    after(() => browser?.close());

    test('the chain takes 50 hops on each host, and the timers are clamped', async () => {
      await press(page, '#chain', 'Run the 50-task chain');
      await checkChain(page);
      assert.match((await texts(page, '#chain .clamp'))[0], /^4 ms clamp from step \d+$/);
    });

    test('in one go, the timer gets no turn', async () => {
      await press(page, '#slicing', 'Process in one go');
      const { block, ...counts } = await slicingResult(page, 'one-go');
      assert.deepEqual(counts, { orders: 300, slices: 1, turns: 0 });
      assert.ok(block >= 299);
    });

    test('in slices, it gets turns, and the timeline shows every slice', async () => {
      await press(page, '#slicing', 'Process in slices');
      const { orders, slices, turns } = await slicingResult(page, 'slices');
      assert.equal(orders, 300);
      assert.ok(slices >= 50, `${slices} slices`);
      assert.ok(turns > 0);
      const bars = await page.$$('#slicing output[name="slices"] + .timeline .slice');
      assert.equal(bars.length, slices);
    });

    test('the stack of a render is read', async () => {
      await press(page, '#react', 'Start a transition');
      assert.deepEqual(await texts(page, '#react .landmark code'), [
        'performWorkUntilDeadline',
        'performWorkOnRootViaSchedulerTask',
        'workLoopConcurrentByScheduler',
      ]);
      assert.deepEqual(page.problems, []);
    });
  });
}

describe('the controls', () => {
  let browser;
  let page;
  before(async () => {
    browser = await launch();
    page = await openEssay(browser);
  });
  after(() => browser?.close());

  test('change the orders, their cost and the slice length, within limits', async () => {
    const buttonTop = () => page.$eval('#slicing .primary', (element) => element.offsetTop);
    await page.evaluate(() => document.fonts.ready);
    const top = await buttonTop();
    for (const text of ['501', '0', '2.5', '']) {
      await fill(page, '#slicing', 'Orders', text);
      assert.deepEqual(await texts(page, '#slicing [role="alert"]'), [
        'Orders: use a whole number from 1 to 500.',
      ]);
      assert.equal(await buttonTop(), top);
    }
    await press(page, '#slicing', 'Process in slices');
    assert.deepEqual(await outputs(page, '#slicing'), []);

    await fill(page, '#slicing', 'Orders', '2e1');
    await fill(page, '#slicing', 'Cost, ms each', '3');
    await fill(page, '#slicing', 'Slice, ms', '2');
    await press(page, '#slicing', 'Process in slices');
    const { orders, slices } = await slicingResult(page, 'slices');
    assert.equal(orders, 20);
    assert.ok(slices >= 20, `${slices} slices, where no slice has room for two orders`);
  });

  test('race four hosts on a busy page', async () => {
    await press(page, '#chain', 'Race on a busy page');
    const lines = await outputs(page, '#chain');
    const hosts = ['MessageChannel', 'setTimeout', 'requestAnimationFrame', 'requestIdleCallback'];
    const counts = hosts.map(
      (host, index) => numbersIn(lines[index], new RegExp(`^${host} gave (\\d+) slices?$`))[0],
    );
    // Who wins depends on the machine. The picture must agree with the counts on any.
    const drawn = await page.$$eval('#chain .racer path', (paths) =>
      paths.map((path) => path.getAttribute('d').split('M').length - 1),
    );
    assert.deepEqual(drawn, counts);
    assert.deepEqual(page.problems, []);
  });

  test('warn of a timing taken in a hidden tab, until it is taken again', async () => {
    const run = await button(page, '#slicing', 'Process in one go');
    await fill(page, '#slicing', 'Orders', '5');
    const cover = await browser.newPage();
    await page.waitForFunction(() => document.hidden, { polling: 25 });
    await run.evaluate((element) => element.click());
    await cover.close();
    await page.bringToFront();
    await idle(page);
    assert.match((await texts(page, '#slicing .notice'))[0], /hidden during the run/);

    await press(page, '#slicing', 'Process in one go');
    assert.deepEqual(await texts(page, '#slicing .notice'), []);
  });
});
