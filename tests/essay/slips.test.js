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

test('a task that is pressed while its pop plays is said to have run', async () => {
  const headline = async () => (await texts(page, '#heap .stepper output'))[0];
  const cancelFirst = 'Cancel Normal task #1 5000';
  await pressAll(page, '#heap', [
    'Start over',
    cancelFirst,
    cancelFirst.replace('Cancel', 'Cancelled'),
  ]);
  assert.equal(await headline(), 'Task 1 is already cancelled.');
  await pressAll(page, '#heap', ['Run the next', 'Cancel Low task #2 10000']);
  assert.equal(await headline(), 'Too late: task 2 has already run.');

  await pressAll(page, '#heap', ['Start over', 'Run the next', 'Cancel Low task #2 10000']);
  assert.deepEqual(await texts(page, '#heap .heap-array .cancelled small'), ['#2']);
});

for (const [guess, marks, rest] of [
  [['Idle'], ['early', ...Array(5).fill('missing')], /“Handler ends”, .* and “Low”/],
  [
    ['Handler ends', 'Immediate', 'UserBlocking', 'Low', 'Idle'],
    ['right', 'right', 'right', 'early', 'early', 'missing'],
    /out “Normal”\.$/,
  ],
]) {
  test(`the guess ${guess.join(', ')} skips ahead, and is not called right`, async () => {
    await pressAll(page, '#priorities', [...guess, 'Run the five tasks']);
    await idle(page);
    assert.deepEqual(await texts(page, '#priorities .order small'), marks);
    const [verdict] = await texts(page, '#priorities .explanation');
    assert.match(verdict, /^Your guess skipped ahead\. You left out/);
    assert.match(verdict, rest);
    await pressAll(page, '#priorities', ['Guess again']);
  });
}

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

test('Enter in a number field processes the orders in slices, unless the number is refused', async () => {
  const sliced = () => texts(page, '#slicing output[name="slices"]');
  for (const [orders, expected] of [
    ['none', /^$/],
    ['7', /^7 orders/],
  ]) {
    await fill(page, '#slicing', 'Orders', orders);
    await page.keyboard.press('Enter');
    await idle(page);
    assert.match((await sliced()).join(), expected);
  }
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
