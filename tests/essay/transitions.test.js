import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, idle, outputs, press, sharedEssay, texts, untilText } from '../support/essay.js';

const SCOPE = '#transitions';
const KEYS = 'red lamp'.length;

const page = await sharedEssay();

const products = () => texts(page, `${SCOPE} .products li`);
const numbers = async () => (await texts(page, `${SCOPE} .waits td`)).map(Number.parseFloat);

/** From the result: how many keys were measured, and in how many pieces the matching ran. */
async function counts() {
  const [result] = await outputs(page, SCOPE);
  return result
    .match(/(\d+) keys?\. .* (\d+) pieces?/)
    .slice(1)
    .map(Number);
}

test('real keys are measured, and a key waits at least as long as its unsliced render', async () => {
  assert.equal((await products()).length, 150);
  await page.type(`${SCOPE} input[type="text"]`, 'RU');
  await page.waitForSelector(`${SCOPE} .timeline`);
  assert.equal((await products()).length, 15);
  const [keys, pieces] = await counts();
  assert.equal(pieces, keys);
  const [median, , , ...others] = await numbers();
  // The render spins on the clock, so a slower machine only waits longer.
  assert.ok(median >= 149, `${median}`);
  assert.ok(others.every(Number.isNaN));
});

test('all four find the same list, and only plain state does it in one piece a key', async () => {
  await press(page, SCOPE, 'Try all four');
  assert.deepEqual(await products(), ['red lamp']);
  assert.equal((await numbers()).filter(Number.isFinite).length, 12);

  await press(page, SCOPE, 'Plain state');
  assert.deepEqual(await counts(), [KEYS, KEYS]);
  assert.equal((await products()).length, 150);
  for (const name of ['startTransition', 'useDeferredValue', 'useTask']) {
    await press(page, SCOPE, name);
    const [keys, pieces] = await counts();
    assert.equal(keys, KEYS);
    assert.ok(pieces > KEYS, `${name}: ${pieces}`);
    const [code] = await texts(page, `${SCOPE} .search-pair pre`);
    assert.ok(code.includes(`${name}(`));
    assert.doesNotMatch(code, /@param/);
  }
});

test('a Stop in the second of four versions leaves an empty box, and every earlier row', async () => {
  const before = await numbers();
  // In the page, so that the key comes while the run is under way, however slow the machine is.
  function stopAfter(section, count) {
    let keys = 0;
    section.addEventListener('input', () => {
      if (++keys === count) document.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape' }));
    });
  }
  await page.$eval(SCOPE, stopAfter, KEYS + 1);
  await (await button(page, SCOPE, 'Try all four')).click();
  await page.waitForSelector(`${SCOPE} .stopped`);
  await idle(page);
  assert.equal(await page.$eval(`${SCOPE} input[type="text"]`, (input) => input.value), '');
  const after = await numbers();
  assert.ok(after.every(Number.isFinite));
  assert.deepEqual(after.slice(3), before.slice(3));
  assert.deepEqual(await texts(page, `${SCOPE} .stopped`), [
    'You stopped the run. Only finished measurements are shown.',
  ]);
});

const BOX = `${SCOPE} .search-demo input`;
const boxText = () => page.$eval(BOX, (input) => input.value);
/** Longer than the rest that ends a burst. */
const rest = () => page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 700)));

test('after a Stop, the reader’s own keys get a result, and the note on the Stop goes', async () => {
  await page.type(BOX, 'r');
  await untilText(page, `${SCOPE} output`, /1 key\./);
  assert.deepEqual(await texts(page, `${SCOPE} .stopped`), []);
});

test('clearing the box leaves the last real measurement', async () => {
  const before = await numbers();
  await page.keyboard.press('Backspace');
  await rest();
  assert.equal(await boxText(), '');
  assert.deepEqual(await numbers(), before);
});

/** Makes the edits with no rest between them, each over a range of the box, and waits for them. */
async function edit(...edits) {
  await press(page, SCOPE, 'useDeferredValue');
  function apply(input, all) {
    input.focus();
    for (const [from, to, text] of all) {
      input.setSelectionRange(from, to);
      document.execCommand(text ? 'insertText' : 'delete', false, text);
    }
  }
  await page.$eval(BOX, apply, edits);
  await untilText(page, `${SCOPE} output`, RegExp(`${edits.length} keys\\.`));
}

test('a key has its own name, over a selection and in the middle too', async () => {
  await edit([0, 0, 'red'], [0, 3, 'b'], [0, 0, 'a'], [1, 1, ' '], [0, 1, '']);
  const names = await page.$$eval(`${SCOPE} .timeline-track:last-child > *`, (bars) =>
    bars.map((bar) => bar.title.match(/\((.+)\)/)[1]),
  );
  assert.deepEqual(names, ['red', 'b', 'a', 'space', 'delete']);
});

test('the median of two keys lies halfway between them', async () => {
  const hour = 3_600_000;
  function backdateOneInput(section, by) {
    const backdate = (event) =>
      Object.defineProperty(event, 'timeStamp', { value: event.timeStamp - by });
    section.addEventListener('input', backdate, { capture: true, once: true });
  }
  await page.$eval(SCOPE, backdateOneInput, 2 * hour);
  await edit([0, 0, 'r'], [1, 1, 'e']);
  const hours = (await numbers()).slice(6, 8).map((wait) => Math.round(wait / hour));
  assert.deepEqual(hours, [1, 2]);
});

test('a paste does not count its wait from the Tab that left the box', async () => {
  await press(page, SCOPE, 'useTask');
  await page.focus(BOX);
  await page.keyboard.press('Tab');
  // The page's clock jumps by an hour, and a wait that began at the Tab would include that hour.
  await page.$eval(BOX, (input) => {
    const [now, hour] = [performance.now.bind(performance), 3_600_000];
    performance.now = () => now() + hour;
    const jump = (event) => Object.defineProperty(event, 'timeStamp', { value: performance.now() });
    addEventListener('input', jump, { capture: true, once: true });
    input.focus();
    document.execCommand('insertText', false, 'lamp');
  });
  await untilText(page, `${SCOPE} output`, /1 key\./);
  const [, worst] = (await numbers()).slice(-3);
  assert.ok(worst < 3_600_000, `${worst}`);
});

test('another experiment’s run drops the burst under way, and the box waits for it', async () => {
  await press(page, SCOPE, 'Plain state');
  const before = await outputs(page, SCOPE);
  const benchmark = await button(page, '#benchmark', 'Run the benchmark');
  await page.focus(BOX);
  await benchmark.evaluate((start) => {
    document.execCommand('insertText', false, 'r');
    start.click();
  });
  await page.keyboard.type('ed');
  assert.equal(await boxText(), 'r');
  await page.keyboard.press('Escape');
  await idle(page);
  await rest();
  assert.deepEqual(await outputs(page, SCOPE), before);
});
