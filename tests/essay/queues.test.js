// The page's #heap and #work-loop sections, used as a reader uses them, on a small phone.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { sharedEssay, texts } from '../support/essay.js';
import { caption, overflowing, pressAll, stepUntil, whereOnScreen } from '../support/stepper.js';

const PHONE = { width: 320, height: 640 };

const page = await sharedEssay(PHONE);

const times = (count, label) => Array(count).fill(label);
const marked = (scope) => texts(page, `${scope} .c-source mark`);

describe('the heap', () => {
  const press = (...labels) => pressAll(page, '#heap', labels);
  const headline = async () => (await texts(page, '#heap .stepper output'))[0];

  /** Does something in the reader's own heap, and steps to its end. */
  async function act(...labels) {
    await press(...labels);
    await stepUntil(page, '#heap');
    return headline();
  }

  /** The ids in the array, by where they are drawn. */
  const array = () =>
    page.$$eval('#heap .heap-array .entry', (entries) =>
      entries
        .sort((a, b) => parseFloat(a.style.translate) - parseFloat(b.style.translate))
        .map((entry) => Number(entry.querySelector('small').textContent.match(/\d+/))),
    );

  test('after five waits task 1 is overdue, and a UserBlocking task stays behind it', async () => {
    await press('Start over', ...times(5, 'Wait 1,000 ms'), 'Schedule UserBlocking', 'Pause');
    await stepUntil(
      page,
      '#heap',
      'stays below its parent, task 1, because 5000 is less than 5250',
    );
    assert.equal(await act(), 'Task 4 is due at 5250.');
    assert.deepEqual(await array(), [1, 4, 3, 2]);
    assert.deepEqual(await texts(page, '#heap .heap-array .late small'), ['#1!']);
    assert.equal(await act('Run the next'), 'Task 1 ran, overdue.');
  });

  test('a cancelled task stays until it is first, and never runs', async () => {
    await press('Start over', 'Cancel Low task #2 10000');
    assert.deepEqual(await array(), [1, 2, 3]);
    assert.match((await marked('#heap'))[0], /SW_TASK_CANCELLED/);
    assert.equal(await act(...times(2, 'Run the next')), 'Task 3 ran.');
    assert.equal(await act('Run the next'), 'No task is ready to run.');
  });

  test('a delayed task waits in the timer queue', async () => {
    await press('Start over');
    const toggleDelay = () => page.$eval('#heap .schedule input', (box) => box.click());
    await toggleDelay();
    await act('Schedule Immediate', 'Wait 1,000 ms');
    assert.deepEqual(await texts(page, '#heap .timer-queue .entry b'), ['1500']);
    assert.equal(await act('Wait 1,000 ms', 'Run the next'), 'Task 4 ran, overdue.');
    await toggleDelay();
  });

  test('it takes no more than the picture holds, and that fits the phone', async () => {
    await act('Start over', ...times(13, 'Schedule Low'));
    assert.equal(await caption(page, '#heap'), 'The picture holds 15 tasks. Run some first.');
    assert.deepEqual(await overflowing(page, '#heap .stepper'), []);
  });

  test('the headline waits for the picture, and Back goes through earlier actions', async () => {
    await press('Start over', 'Schedule Immediate', 'Pause');
    assert.deepEqual(
      [await headline(), await array()],
      ['Pushing task 4, Immediate…', [1, 2, 3, 4]],
    );
    await press('Run the next', 'Pause');
    assert.equal(await headline(), 'Popping the next task…');
    await press('Back');
    assert.deepEqual([await headline(), await array()], ['Task 4 is due at -1.', [4, 1, 3, 2]]);
    await press(...times(4, 'Back'));
    assert.deepEqual(await array(), [1, 2, 3]);
  });

  test('the timeline does not claim that no task was ready', async () => {
    await act('Start over', 'Run the next');
    const timeline = await page.$eval('#heap .timeline', (each) => each.outerHTML);
    assert.match(timeline, /task 1/);
    assert.doesNotMatch(timeline, /no task was ready/);
  });

  test('the reader’s heap outlasts a look at a preset', async () => {
    await act('Start over', 'Schedule Immediate');
    await press('Pop', 'Step', 'Your own tasks');
    await page.waitForSelector('#heap .heap-array .entry');
    assert.deepEqual(await array(), [4, 1, 3, 2]);
  });

  test('on the phone, the buttons and the tree are on one screen', async () => {
    await press('Your own tasks', 'Start over');
    const [{ top }] = await whereOnScreen(page, '#heap .heap-actions');
    const [{ bottom }] = await whereOnScreen(page, '#heap .queues .heap-view');
    assert.ok(bottom - top <= PHONE.height, `they take ${bottom - top} pixels`);
  });

  test('each move marks the line that made it, in view with the buttons', async () => {
    await press('Push');
    await page.$eval('#heap .c-source', (drawer) => {
      const toggled = new Promise((resolve) => drawer.addEventListener('toggle', resolve));
      drawer.open = true;
      return toggled.then(() => new Promise(requestAnimationFrame));
    });
    const [append, rise] = ['uint32_t at = heap->count++;', 'cells[at] = cells[parent];'];
    const [remove, fill] = ['uint32_t count = --heap->count;', 'sw_slot last = cells[count];'];
    for (const [preset, moves] of Object.entries({
      Push: [
        ['1', append],
        ['12', append],
        ['21', rise],
        ['213', append],
        ['312', rise],
      ],
      Pop: [
        ['2345', remove],
        ['5234', fill],
        ['3254', 'cells[at] = cells[child];'],
      ],
    })) {
      await press(preset);
      for (const [ids, line] of moves) {
        await press('Step');
        assert.deepEqual([(await array()).join(''), (await marked('#heap'))[0]], [ids, line]);
        await page.waitForFunction(() => {
          const mark = document.querySelector('#heap .c-source mark');
          const { left, top, width, height } = mark.getBoundingClientRect();
          return mark.contains(document.elementFromPoint(left + width / 2, top + height / 2));
        });
        assert.ok((await whereOnScreen(page, '#heap .stepper button'))[0].top >= 0);
      }
    }
  });

  for (const [preset, expected] of [
    ['Push', 'The array is 10 30 20'],
    ['Pop', 'They leave as 10 20 30 40 50'],
    ['Ties', 'The ids leave as 2, 3, 1'],
  ]) {
    test(`${preset}, and only at its end: ${expected}`, async () => {
      assert.equal(await act(preset), expected);
      await press('Back');
      assert.match(await headline(), /\?$/);
    });
  }
});

describe('the work loop', () => {
  const LOOP = '#work-loop';
  const press = (...labels) => pressAll(page, LOOP, labels);
  const read = (selector) => texts(page, `${LOOP} .stepper ${selector}`);

  for (const [scenario, slices, reason] of [
    ['Three tasks', 'Slice 1: hover, list. Slice 2: tidy.', /has used 6 of its 5 ms/],
    ['Continuation', 'Slice 1: report. Slice 2: report. Slice 3: report, chart.', /same id/],
    ['Delay', 'Slice 1: list, tooltip. Slice 2: save.', /“tooltip” has come.*timer fires/],
    ['Cancelled', 'Slice 1: hover, list.', /“search” has no callback/],
    ['Overdue', 'Slice 1: flush, focus, measure. Slice 2: list.', /overdue.*has used 12 of/],
    ['Paint', 'Slice 1: commit. Slice 2: effects.', /paint was requested.*after only 2 of/],
    ['Error', 'Slice 1: broken. Slice 2: list.', /“broken” throws/],
  ]) {
    test(`${scenario}: ${slices}`, async () => {
      await press(scenario);
      const captions = await stepUntil(page, LOOP);
      assert.match(captions.join(' '), reason);
      assert.deepEqual(await read('output'), [slices]);

      // Backwards, every time that a caption gives is the meter's.
      for (const text of captions.toReversed()) {
        const used = text.match(/(\d+) of its 5 ms/)?.[1];
        if (used)
          assert.equal((await read('.loop-state .label'))[0], `This slice: ${used} of 5 ms`);
        await press('Back');
      }
    });
  }

  test('the queue is shown in running order', async () => {
    await press('Overdue', 'Step', 'Step');
    assert.deepEqual(await read('.loop-queue .priority'), ['focus', 'measure', 'list']);
    assert.deepEqual(await overflowing(page, `${LOOP} .stepper`), []);
  });

  test('the C of a dropped task and of an error is about that', async () => {
    await press('Cancelled');
    await stepUntil(page, LOOP, 'has no callback');
    assert.match((await marked(LOOP)).join(), /drop_cancelled/);
    await press('Error');
    await stepUntil(page, LOOP, 'requests the next slice');
    assert.match((await marked(LOOP)).join(), /SW_REQUEST_SLICE/);
  });

  test('it plays, and shows the question and the C that end a slice', async () => {
    await page.$eval(`${LOOP} .stepper`, (stepper) => stepper.scrollIntoView());
    await press('Three tasks', 'Play');
    await page.waitForFunction(() => document.querySelector('#work-loop .scrubber').value > 1);
    await press('Three tasks', ...times(5, 'Step'), 'Back');
    assert.deepEqual(await read('.loop-questions b'), ['no', 'no', 'no', 'yes: stop', '']);
    assert.match((await read('pre'))[0], /^\/\* 4\. /);
    assert.match((await marked(LOOP))[0], /SW_STEP_TIME_UP/);
  });
});
