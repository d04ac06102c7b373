// The experiments whose results are exact.
import assert from 'node:assert/strict';
import { after, afterEach, before, describe, test } from 'node:test';
import { launch } from '../support/browser.js';
import { button, idle, openEssay, outputs, press, texts } from '../support/essay.js';

let browser;
let page;
before(async () => {
  browser = await launch();
  page = await openEssay(browser);
});
afterEach(() => assert.deepEqual(page.problems, []));
after(() => browser?.close());

/** Quicker than the mouse, for long series of presses that start no timed run. */
async function pressAll(scope, labels) {
  for (const label of labels) await (await button(page, scope, label)).evaluate((b) => b.click());
}

const times = (count, label) => Array(count).fill(label);

async function untilText(selector, pattern) {
  const matches = (css, source) => new RegExp(source).test(document.querySelector(css).textContent);
  await page.waitForFunction(matches, { polling: 50 }, selector, pattern.source);
}

test('the opening figure answers the pointer between two slices', async () => {
  const [caption] = await texts(page, '.masthead .explanation');
  assert.match(caption, /The answer comes 4\sms later/);
  assert.equal((await page.$$('.masthead .timeline .slice')).length, 7);
});

test('five jobs run after the handler, by priority, and the guess is marked', async () => {
  await pressAll('#priorities', ['Immediate', 'Handler ends', 'UserBlocking']);
  await press(page, '#priorities', 'Run the five jobs');
  assert.deepEqual(await outputs(page, '#priorities'), [
    'Handler ends, Immediate, UserBlocking, Normal, Low, Idle',
  ]);
  assert.deepEqual(await texts(page, '#priorities .order small'), ['no', 'no', 'right']);
});

describe('deadlines', () => {
  const fields = () =>
    page.$$eval('#deadlines tbody tr', (rows) =>
      rows.map((row) => [...row.querySelectorAll('.number')].map((cell) => +cell.textContent)),
    );

  test('six tasks show their start, deadline and sort index', async () => {
    await press(page, '#deadlines', 'Schedule six tasks');
    const timeouts = [-1, 250, 5000, 10000, 1073741823];
    assert.deepEqual(await fields(), [...timeouts.map((ms) => [0, ms, ms]), [1000, 6000, 1000]]);
    await press(page, '#deadlines', 'Wait a second');
    assert.deepEqual((await fields())[5], [1000, 6000, 6000]);
  });

  test('the table of timeouts in the prose agrees with them', async () => {
    await press(page, '#deadlines', 'Schedule six tasks');
    const written = await texts(page, '#priorities td.number');
    assert.deepEqual(
      written.map((text) => Number(text.replace('−', '-').replaceAll(',', ''))),
      (await fields()).slice(0, 5).map(([, deadline]) => deadline),
    );
  });

  test('an old Normal task overtakes a new UserBlocking one, from 4,750 ms on', async () => {
    const verdict = '[data-experiment="ageing"] output';
    assert.match((await texts(page, verdict))[0], /^UserBlocking runs first/);
    await press(page, '#deadlines', 'Let it age to 4,800 ms');
    await untilText(verdict, /^Normal runs first: its deadline is 50 ms earlier/);
    await page.focus('#deadlines .age input');
    await page.keyboard.press('ArrowLeft');
    await untilText(verdict, /^Normal runs first: the deadlines are equal/);
    await page.keyboard.press('ArrowLeft');
    await untilText(verdict, /^UserBlocking runs first: its deadline is 50 ms earlier/);
  });
});

describe('real React', () => {
  const IN_A_TASK = ['performWorkUntilDeadline', 'performWorkOnRootViaSchedulerTask'];
  const UNSLICED = [...IN_A_TASK, 'workLoopSync'];

  async function check(trigger, verdict, stack) {
    const output = `output[aria-label="${trigger}"]`;
    await untilText(`#react ${output}`, /lane/);
    await idle(page);
    assert.match((await texts(page, `#react ${output}`))[0], verdict);
    assert.deepEqual(await texts(page, `#react form:has(${output}) .landmark code`), stack);
  }

  test('a click renders in a microtask', async () => {
    await press(page, '#react', 'Click');
    const stack = ['processRootScheduleInMicrotask', 'performSyncWorkOnRoot', 'workLoopSync'];
    await check('Click', /^Sync lane, a microtask, unsliced$/, stack);
  });

  test('a timer renders in a Normal task', async () => {
    await press(page, '#react', 'Set a timer');
    await check('Timer', /^Default lane, a Normal task, unsliced$/, UNSLICED);
  });

  test('a transition is sliced', async () => {
    await press(page, '#react', 'Start a transition');
    const stack = [...IN_A_TASK, 'workLoopConcurrentByScheduler'];
    await check('Transition', /^Transition lane, a Normal task, in \d+ slices$/, stack);
  });

  test('a pointer move renders in a UserBlocking task, also from the keyboard', async () => {
    const verdict = /^InputContinuous lane, a UserBlocking task, unsliced$/;
    await page.hover('#react .pad');
    await check('Pointer move', verdict, UNSLICED);

    await press(page, '#react', 'Click');
    await page.focus('#react .pad');
    await page.keyboard.press('Enter');
    await page.waitForSelector('#react [data-shown="true"] .pad');
    await check('Pointer move', verdict, UNSLICED);
  });

  test('an update inside a task takes its lane from the priority', async () => {
    await press(page, '#react', 'In a UserBlocking task');
    await check('From a UserBlocking task', /^InputContinuous lane/, UNSLICED);
    await press(page, '#react', 'In a Normal task');
    await check('From a Normal task', /^Default lane/, UNSLICED);
  });
});

test('each question has one right answer, and then shows its link', async () => {
  for (const question of await page.$$('#questions .question')) {
    const verdicts = await question.evaluate((fieldset) =>
      [...fieldset.querySelectorAll('input')].map((input) => {
        input.click();
        return fieldset.querySelector('output').value;
      }),
    );
    assert.deepEqual(verdicts.sort(), [...times(verdicts.length - 1, 'Not so.'), 'Right.']);
    assert.ok(await (await question.$('a[href^="#"]')).isVisible());
  }
});
