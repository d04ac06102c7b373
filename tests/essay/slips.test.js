// What the figures do when a reader takes a path other than the expected one.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fill, idle, outputs, press, sharedEssay, texts, untilText } from '../support/essay.js';
import { pressAll, stepUntil } from '../support/stepper.js';

const page = await sharedEssay();

test('after Back, an action applies to the heap on the screen', async () => {
  const ids = async () => (await texts(page, '#heap .heap-array .entry small')).sort();
  async function act(label) {
    await pressAll(page, '#heap', [label]);
    await stepUntil(page, '#heap');
  }
  const first = await ids();
  await act('Run the next');
  await act('Run the next');
  assert.deepEqual(await ids(), ['#3']);
  await pressAll(page, '#heap', Array(20).fill('Back'));
  assert.deepEqual(await ids(), first);
  await act('Schedule Low');
  assert.deepEqual(await ids(), [...first, '#4']);
});

test('after a question’s link and a step back, Tab goes to the next question', async () => {
  await page.focus('#questions .question button:last-of-type');
  for (const key of ['Enter', 'Tab', 'Enter']) await page.keyboard.press(key);
  await page.waitForFunction(() => location.hash !== '');
  await page.goBack();
  await page.waitForSelector('#questions .question a:focus');
  await page.keyboard.press('Tab');
  const place = await page.$$eval('#questions .question', (all) =>
    all.findIndex((question) => question.matches(':focus-within')),
  );
  assert.equal(place, 1);
});

test('a line that the guess leaves out is shown as missing, and is no mistake', async () => {
  await pressAll(page, '#priorities', ['Handler ends', 'Immediate', 'UserBlocking', 'Low', 'Idle']);
  await page.click('#priorities .primary');
  await idle(page);
  assert.deepEqual(await texts(page, '#priorities .order small'), [
    ...Array(5).fill('right'),
    'missing',
  ]);
  assert.deepEqual(await texts(page, '#priorities [data-mark="missing"] .priority'), ['Normal']);
  assert.deepEqual(await texts(page, '#priorities .explanation'), [
    'Your guess was right, as far as it went. You left out “Normal”.',
  ]);
});

test('a number in another spelling is read rightly, or gets a message', async () => {
  const alerts = () => texts(page, '#slicing [role="alert"]');
  for (const text of ['0,5', '0.5', '1,5', '1.000', '0x2', '-2', '2 ms', '0 2']) {
    await fill(page, '#slicing', 'Cost, ms each', text);
    assert.deepEqual(await alerts(), ['Cost, ms each: use a whole number from 1 to 6.'], text);
  }
  await press(page, '#slicing', 'Process in one go');
  assert.deepEqual(await outputs(page, '#slicing'), []);

  await fill(page, '#slicing', 'Cost, ms each', ' 02 ');
  await fill(page, '#slicing', 'Orders', '１２');
  await press(page, '#slicing', 'Process in one go');
  assert.match((await outputs(page, '#slicing'))[0], /^12 orders/);
});

test('the opening counts a letter’s wait from the press, however late its handler runs', async () => {
  await page.focus('#search-box input');
  await page.evaluate(() => {
    const backdate = (event) =>
      Object.defineProperty(event, 'timeStamp', { value: event.timeStamp - 3_600_000 });
    addEventListener('keydown', backdate, { capture: true, once: true });
  });
  await page.keyboard.type('r');
  await untilText(page, '#search-box output', /showed after/);
  assert.match((await outputs(page, '#search-box'))[0], /showed after \d{7}\sms/);
});

test('after a press on the opening’s switch, the reader types on in the box', async () => {
  await page.focus('#search-box input');
  await press(page, '#search-box', 'startTransition');
  await page.keyboard.type('ed l');
  assert.match(await page.$eval('#search-box input', (input) => input.value), /ed l$/);
  assert.ok(await page.$('#search-box [aria-checked="true"]'));
});
