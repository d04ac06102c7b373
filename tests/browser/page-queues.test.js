// The page's #heap and #work-loop sections, used as a reader uses them.
import assert from 'node:assert/strict';
import { after, afterEach, before, describe, test } from 'node:test';
import { launch } from '../support/browser.js';
import { button, openEssay, outputs, press, texts } from '../support/essay.js';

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

describe('the heap', () => {
  const result = async () => (await outputs(page, '#heap'))[0];

  /** The ids in the array, by where they are drawn. */
  const array = () =>
    page.$$eval('#heap .heap-array .entry', (entries) =>
      entries
        .sort((a, b) => parseFloat(a.style.translate) - parseFloat(b.style.translate))
        .map((entry) => Number(entry.querySelector('small').textContent.match(/\d+/))),
    );

  test('after five waits task 1 is overdue, and a UserBlocking task stays behind it', async () => {
    await press(page, '#heap', 'Start over');
    await pressAll('#heap', [...times(5, 'Wait 1,000 ms'), 'Schedule UserBlocking']);
    assert.equal(await result(), 'Task 4, UserBlocking, is due at 5250.');
    await untilText('#heap .explanation', /^Task 1 is at the top/);
    assert.deepEqual(await array(), [1, 4, 3, 2]);
    assert.deepEqual(await texts(page, '#heap .heap-array .late small'), ['#1 overdue']);
    await press(page, '#heap', 'Run the next');
    assert.equal(await result(), 'Task 1 ran, overdue.');
  });

  test('a cancelled task stays until it is first, and never runs', async () => {
    await pressAll('#heap', ['Start over', 'Cancel Low task #2 10000']);
    assert.deepEqual(await array(), [1, 2, 3]);
    await pressAll('#heap', times(2, 'Run the next'));
    assert.equal(await result(), 'Task 3 ran.');
    await pressAll('#heap', ['Run the next']);
    assert.equal(await result(), 'No task is ready to run.');
  });

  test('a delayed task waits in the timer queue', async () => {
    await press(page, '#heap', 'Start over');
    await page.click('#heap [type="checkbox"]');
    await pressAll('#heap', ['Schedule Immediate', 'Wait 1,000 ms']);
    assert.deepEqual(await texts(page, '#heap .timer-queue .entry b'), ['1500']);
    await pressAll('#heap', ['Wait 1,000 ms', 'Run the next']);
    assert.equal(await result(), 'Task 4 ran, overdue.');
    await page.click('#heap [type="checkbox"]');
  });

  test('it takes no more than the picture holds', async () => {
    await pressAll('#heap', ['Start over', ...times(13, 'Schedule Low')]);
    assert.equal(await result(), 'The picture holds 15 entries. Run some first.');
  });

  test('a push can be followed move by move', async () => {
    await pressAll('#heap', ['Push']);
    const arrays = [];
    for (let move = 0; move < 5; move++) {
      await pressAll('#heap', ['One move']);
      arrays.push((await array()).join(''));
    }
    assert.deepEqual(arrays, ['1', '12', '21', '213', '312']);
  });

  for (const [preset, action, expected] of [
    ['Push', 'Push 30, 20, 10', 'The array is 10 30 20'],
    ['Pop', 'Empty the heap', 'They leave as 10 20 30 40 50'],
    ['Ties', 'Empty the heap', 'The ids leave as 2, 3, 1'],
  ]) {
    test(`${preset}: ${expected}`, async () => {
      await pressAll('#heap', [preset, action]);
      assert.equal(await result(), expected);
    });
  }
});

describe('the work loop', () => {
  /** Steps to the end, and returns every reason given. */
  async function stepThrough(scenario) {
    await pressAll('#work-loop', [scenario]);
    return (await button(page, '#work-loop', 'Step')).evaluate(async (step) => {
      let reasons = '';
      while (step.ariaDisabled === 'false') {
        await step.click();
        reasons += step.form.querySelector('.explanation').textContent.replaceAll(/\s/g, ' ');
      }
      return reasons;
    });
  }

  for (const [scenario, slices, reason] of [
    ['Three tasks', 'Slice 1: hover, list. Slice 2: tidy.', /6 ms have passed/],
    ['Continuation', 'Slice 1: report. Slice 2: report. Slice 3: report, chart.', /same id/],
    ['Delay', 'Slice 1: list, tooltip. Slice 2: save.', /“tooltip” has come.*timer fires/],
    ['Cancelled', 'Slice 1: hover, list.', /“search” has no callback/],
    ['Overdue', 'Slice 1: flush, focus, measure. Slice 2: list.', /overdue.*12 ms have passed/],
    ['Paint', 'Slice 1: commit. Slice 2: effects.', /paint was requested.*after only 2 ms/],
    ['Error', 'Slice 1: broken. Slice 2: list.', /“broken” throws/],
  ]) {
    test(`${scenario}: ${slices}`, async () => {
      assert.match(await stepThrough(scenario), reason);
      assert.deepEqual(await outputs(page, '#work-loop'), [slices]);
    });
  }

  test('it plays, and shows the C of the step', async () => {
    await pressAll('#work-loop', ['Three tasks', ...times(2, 'Step')]);
    await press(page, '#work-loop', 'Play');
    await untilText('#work-loop .explanation', /have passed/);
    await pressAll('#work-loop', ['Three tasks', ...times(5, 'Step'), 'Back']);
    assert.match((await texts(page, '#work-loop [aria-current]'))[0], /^Time up/);
    const answers = await texts(page, '#work-loop .loop-questions b');
    assert.deepEqual(answers, ['no', 'no', 'no', 'yes: stop', '']);
    assert.match((await texts(page, '#work-loop pre'))[0], /^\/\* 4\. .*SW_STEP_TIME_UP/s);
  });
});
