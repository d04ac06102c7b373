// The essay's experiments whose results are exact.
import assert from 'node:assert/strict';
import { afterEach, describe, test } from 'node:test';
import {
  downloadTrace,
  idle,
  outputs,
  press,
  sharedEssay,
  texts,
  untilText,
} from '../support/essay.js';
import { steadyClock } from '../support/steady-clock.js';
import { pressAll } from '../support/stepper.js';

const page = await sharedEssay({ first: [steadyClock] });

test('the opening figure answers the pointer between two slices', async () => {
  const [caption] = await texts(page, '.part .explanation');
  assert.match(caption, /“hover”, starts 4\sms later/);
  assert.equal((await page.$$('.part .timeline .slice')).length, 7);
});

test('the search box sticks until it is mended, and its last key is traced at the end', async () => {
  const bars = () =>
    page.$$eval('#keystroke .timeline-track', (tracks) =>
      tracks.map((track) => [...track.children].map((bar) => bar.title)),
    );
  await page.type('#search-box input', 'r');
  await untilText(page, '#search-box output', /showed after \d{3,} ms.* in one go\.$/);
  assert.deepEqual(await bars(), []);

  await press(page, '#search-box', 'startTransition');
  await page.type('#search-box input', 'ed l');
  await untilText(page, '#search-box .matches', /^red ladderred lamp$/);
  await page.waitForSelector('#keystroke .timeline');

  await press(page, '#keystroke', 'Type a letter for me');
  await untilText(page, '#keystroke .timeline-track:nth-last-child(3)', /^r$/);
  const rows = await texts(page, '#keystroke .timeline-labels > *');
  const explained = await texts(page, '#keystroke .options:not(.recap) dt');
  assert.deepEqual(
    rows.filter((row) => !explained.some((name) => row.startsWith(name))),
    [],
  );

  // What the prose says of the bars.
  const [slices, runs] = await bars();
  const [commit, effects] = runs.splice(-2);
  for (const run of runs) assert.match(run, /^list .*returned a continuation\.$/);
  assert.match(commit, /^list .*It finished\.$/);
  assert.match(effects, /^effects /);
  assert.match(slices.at(-2), /a paint was requested/);
  assert.match((await outputs(page, '#keystroke'))[0], RegExp(`in ${runs.length + 1} slices\\.$`));
});

describe('the five tasks', () => {
  const TASKS = ['Immediate', 'UserBlocking', 'Normal', 'Low', 'Idle'];
  const marks = () => texts(page, '#priorities .order small');
  const verdict = async () => (await texts(page, '#priorities .explanation'))[0];
  async function runWith(guess) {
    await pressAll(page, '#priorities', guess);
    await press(page, '#priorities', 'Run the five tasks');
  }
  afterEach(() => pressAll(page, '#priorities', ['Guess again']));

  test('run after the handler, by priority, and a handler guessed last is one mistake', async () => {
    await runWith([...TASKS, 'Handler ends']);
    assert.deepEqual(await outputs(page, '#priorities'), [['Handler ends', ...TASKS].join(', ')]);
    assert.deepEqual(await marks(), [...Array(5).fill('right'), 'wrong']);
    assert.equal(
      await verdict(),
      'Your guess had one mistake: the handler ends before any task runs.',
    );
  });

  for (const [guess, expected] of [
    [['Handler ends', ...TASKS], /^Your guess was right: /],
    [['Handler ends', 'Immediate'], /^Your guess was right, as far as it went/],
    [['Idle', 'Immediate'], /one mistake: Immediate runs right after .* You left out “Handler/],
  ]) {
    test(`judge the guess ${guess.join(', ')}`, async () => {
      await runWith(guess);
      assert.match(await verdict(), expected);
    });
  }

  test('give no marks for a guess that is copied from the answer', async () => {
    await runWith([]);
    await pressAll(page, '#priorities', ['Handler ends', ...TASKS]);
    assert.deepEqual(await marks(), []);
    assert.doesNotMatch(await verdict(), /guess/);
  });
});

describe('deadlines', () => {
  const fields = () =>
    page.$$eval('#deadlines .fields tbody tr', (rows) =>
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
    await untilText(page, verdict, /^Normal runs first: its deadline is 50 ms earlier/);
    await page.focus('#deadlines .age input');
    await page.keyboard.press('ArrowLeft');
    await untilText(page, verdict, /^Normal runs first: the deadlines are equal/);
    await page.keyboard.press('ArrowLeft');
    await untilText(page, verdict, /^UserBlocking runs first: its deadline is 50 ms earlier/);
  });
});

describe('real React', () => {
  const TASK = ['performWorkUntilDeadline', 'performWorkOnRootViaSchedulerTask'];

  async function check(name, verdict, stack) {
    const output = `output[aria-label="${name}"]`;
    await untilText(page, `#react ${output}`, /lane/);
    await idle(page);
    assert.match((await texts(page, `#react ${output}`))[0], verdict);
    assert.deepEqual(await texts(page, `#react form:has(${output}) .landmark code`), stack);
  }

  test('a click renders in a microtask, and its download holds what is drawn', async () => {
    await press(page, '#react', 'Click');
    const stack = ['processRootScheduleInMicrotask', 'performSyncWorkOnRoot', 'workLoopSync'];
    await check('Click', /^Sync lane, a microtask, unsliced$/, stack);

    const { name, events } = await downloadTrace(page, '#react');
    assert.equal(name, 'slicewise-react-click.json');
    assert.deepEqual(
      events.map((event) => event.name),
      ['Update', 'Rendering'],
    );
    assert.ok(events[1].dur >= 29_000, 'thirty rows of a millisecond');
  });

  test('a timer renders in a Normal task', async () => {
    await press(page, '#react', 'Set a timer');
    await check('Timer', /^Default lane, a Normal task, unsliced$/, [...TASK, 'workLoopSync']);
  });

  test('a transition is sliced, and stays when the mouse crosses the pad', async () => {
    await press(page, '#react', 'Start a transition');
    const { x, y, height } = await (await page.$('#react .pad')).boundingBox();
    await page.mouse.move(x + 20, y + height + 40, { steps: 8 });
    const stack = [...TASK, 'workLoopConcurrentByScheduler'];
    await check('Transition', /^Transition lane, a Normal task, in \d+ slices$/, stack);
    assert.deepEqual(await texts(page, '#react [aria-label="Pointer move"]'), ['']);
  });

  test('a pointer move renders in a UserBlocking task, also from the keyboard', async () => {
    const verdict = /^InputContinuous lane, a UserBlocking task, unsliced$/;
    await page.click('#react .pad');
    assert.deepEqual(await texts(page, '#react .pad'), ['Now move the pointer']);
    const { x, y } = await (await page.$('#react .pad')).boundingBox();
    await page.mouse.move(x + 20, y + 20);
    await check('Pointer move', verdict, [...TASK, 'workLoopSync']);

    await press(page, '#react', 'Click');
    await page.focus('#react .pad');
    await page.keyboard.press('Enter');
    await page.waitForSelector('#react [data-shown="true"] .pad');
    await check('Pointer move', verdict, [...TASK, 'workLoopSync']);
  });

  test('an update inside a task takes its lane from the priority', async () => {
    const stack = [...TASK, 'workLoopSync'];
    await press(page, '#react', 'In a UserBlocking task');
    await check('From a UserBlocking task', /^InputContinuous lane/, stack);
    await press(page, '#react', 'In a Normal task');
    await check('From a Normal task', /^Default lane/, stack);
  });
});

describe('the questions', () => {
  const verdicts = () => outputs(page, '#questions');

  test('the arrow keys move among the answers, and only a press answers', async () => {
    await page.focus('#questions button');
    await page.keyboard.press('ArrowRight');
    assert.deepEqual(await texts(page, ':focus'), ['About 5\u00a0ms']);
    assert.deepEqual(await verdicts(), []);
    await page.keyboard.press('Space');
    assert.deepEqual(await verdicts(), ['Right.']);
  });

  test('each has one right answer, and then shows its link', async () => {
    const questions = await page.$$eval('#questions .question', (all) =>
      all.map((question) => {
        const given = [...question.querySelectorAll('button')].map((answer) => {
          answer.click();
          return question.querySelector('output').value;
        });
        const right = given.filter((verdict) => verdict === 'Right.').length;
        return { right, linked: question.querySelector('a').checkVisibility() };
      }),
    );
    assert.deepEqual(questions, Array(9).fill({ right: 1, linked: true }));
  });

  test('the verdicts return when the reader leaves and comes back', async () => {
    const given = await verdicts();
    // An unload handler keeps the page out of the back-forward cache, so that it has to load again.
    await page.evaluate(() => addEventListener('unload', () => {}));
    await page.goto('about:blank');
    await page.goBack();
    assert.deepEqual(await verdicts(), given);
    assert.deepEqual(new Set(given), new Set(['Right.', 'Not so.']));
  });
});
