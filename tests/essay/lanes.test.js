// The page's #lanes section, used as a reader uses it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharedEssay, texts } from '../support/essay.js';
import { caption, overflowing, pressAll, stepUntil, whereOnScreen } from '../support/stepper.js';

const page = await sharedEssay({ width: 320, height: 568 });

const FIGURE = '[data-experiment="lanes"]';

const click = (label) => pressAll(page, FIGURE, [label]);
const read = (selector) => texts(page, `${FIGURE} ${selector}`);
const tasks = () => read('.root-tasks:not(.root-events) li');

async function choose(name, timing) {
  await click(name);
  await click(timing);
}

const stepTo = (words) => stepUntil(page, FIGURE, words);
const steps = async (count) => {
  for (let step = 0; step < count; step++) await click('Step');
};

async function visits() {
  const [names, words] = [
    await read('.fiber-tree tbody th'),
    await read('.fiber-tree td:last-child'),
  ];
  return Object.fromEntries(names.map((name, row) => [name, words[row]]));
}

for (const timing of ['React 19', 'React 18']) {
  test(`${timing}: the scroll case has one task at a time, and each render skips the other's subtree`, async () => {
    await choose('The scroll case', timing);
    await stepTo('Task 1 starts to render InputContinuous (8), without yielding');
    assert.equal(Number.parseInt((await read('.lane-bits'))[0], 2), 8 | 256);
    assert.deepEqual(await read('.root-slot dd'), ['task 1, UserBlocking', 'InputContinuous 8']);
    assert.deepEqual(await tasks(), ['1 UserBlocking running']);

    await stepTo('The walk follows');
    const first = await visits();
    assert.deepEqual(
      [first.Input, first.Results, first.List],
      ['rendered', 'skipped', 'not visited'],
    );

    await stepTo('That leaves Transition (256) pending');
    assert.deepEqual(await read('.root-slot dd'), ['null', '0']);
    await stepTo('schedules task 2 at Normal priority');
    await stepTo('task 2 returns a continuation');
    const second = await visits();
    assert.deepEqual(
      [second.Search, second.Input, second.List],
      ['skipped', 'not visited', 'part done'],
    );

    await stepTo('the slot stays empty');
    assert.deepEqual(await read('output'), ['Committed: Input, then List.']);
  });
}

test('with the transition first, only React 18 schedules a task to cancel it', async () => {
  await choose('Transition first', 'React 18');
  await stepTo('Still inside that update, the root decides. Next is InputContinuous');
  assert.deepEqual(await tasks(), ['1 Normal cancelled', '2 UserBlocking queued']);

  await click('React 19');
  assert.match(await caption(page, FIGURE), /^In a microtask, the root decides/);
  assert.deepEqual(await tasks(), ['1 UserBlocking queued']);
});

test('a click throws a transition’s render away, and takes no task', async () => {
  await choose('A click interrupts', 'React 19');
  await stepTo('which needs no task, so the root cancels task 1');
  await stepTo(
    'A microtask starts to render Sync (2), without yielding. The unfinished render is thrown away',
  );
});

test('the reader’s timer lets a transition finish, and their pointer move does not', async () => {
  for (const [event, result] of [
    ['Timer', 'Committed: List, then Status.'],
    ['Pointer move', 'Committed: Input, then List.'],
  ]) {
    await choose('Your own', 'React 19');
    await click('Transition');
    await stepTo('returns a continuation');
    await click(event);
    await stepTo('the slot stays empty');
    assert.deepEqual(await read('output'), [result]);
  }
});

test('switching the timing keeps the step, wherever that is', async () => {
  await choose('A click interrupts', 'React 19');
  for (const words of [
    'A click handler',
    'A microtask starts',
    'Task 2 starts',
    'No lane is left',
  ]) {
    await stepTo(words);
    const before = [await caption(page, FIGURE), await read('.clock')];
    for (const timing of ['React 18', 'React 19']) {
      await click(timing);
      assert.deepEqual([await caption(page, FIGURE), await read('.clock')], before);
    }
  }
});

test('an added event leaves the case’s later events in place', async () => {
  await choose('A click interrupts', 'React 19');
  await steps(2);
  await click('Timer');
  assert.match(await caption(page, FIGURE), /^A timer updates Status/);
  assert.deepEqual(await read('.root-events li'), [
    'Transition handled',
    'Timer handled',
    'Click to come',
  ]);
  await stepTo('No lane is left');
  assert.deepEqual(await read('output'), ['Committed: Status, then Input, then List.']);
});

test('the timeline has the click’s render, which is in no task', async () => {
  await choose('A click interrupts', 'React 19');
  const labels = await read('.timeline-labels > *');
  const bars = await page.$$eval(`${FIGURE} .timeline-track`, (tracks) =>
    tracks.map((track) => track.querySelectorAll('.timeline-bar').length),
  );
  assert.equal(bars[labels.indexOf('Microtasks')], 1);
});

test('the figure says why Default waits for a transition, and shows that rule’s C', async () => {
  await choose('A timer waits', 'React 19');
  await stepTo('Default (32) is more urgent, but it waits');
  assert.match((await read('.c-source pre'))[0], /SW_LANE_DEFAULT.*SW_LANES_TRANSITION/);
  await stepTo('No lane is left');
  assert.deepEqual(await read('output'), ['Committed: List, then Status.']);
});

for (const timing of ['React 19', 'React 18']) {
  test(`${timing}: three updates share one task and one render`, async () => {
    await choose('Three updates', timing);
    await stepTo('This one render takes 3 updates');
    await stepTo('the slot stays empty');
    assert.deepEqual(await tasks(), ['1 Normal finished']);
    assert.deepEqual(await read('output'), ['Committed: Input and Heading and Status.']);
  });

  test(`${timing}: three quick keys render the list once`, async () => {
    await choose('Fast typing', timing);
    const captions = await stepTo('No lane is left');
    assert.equal(captions.filter((text) => text.includes('starts to render Transition')).length, 1);
    assert.deepEqual(await read('output'), [
      'Committed: Input, then Input, then Input, then List.',
    ]);
  });
}

test('an event that has to wait says so, and for how long', async () => {
  await choose('Fast typing', 'React 19');
  await click('Click');
  assert.match(await caption(page, FIGURE), /came at 1 ms, but had to wait until 4 ms, because/);
  assert.match((await read('.lanes-events .label'))[0], /waited its turn for \d+ steps$/);
  await steps(1);
  assert.deepEqual(await read('.lanes-events .label'), ['Add one of these events now']);

  await choose('A click interrupts', 'React 19');
  await stepTo('came at 4 ms, but had to wait until 7 ms');
});

test('every step marks a line of its C, and a decision marks its own verdict', async () => {
  await choose('Fast typing', 'React 19');
  const verdicts = {
    'needs no task': 'SYNC',
    'schedules task': 'SCHEDULE',
    'the lane in the slot': 'KEEP',
    'slot stays empty': 'REST',
  };
  const met = new Set();
  while (!met.has('REST')) {
    const [text, marks] = [await caption(page, FIGURE), await read('.c-source mark')];
    assert.notDeepEqual(marks, [], text);
    const verdict = Object.entries(verdicts).find(([words]) => text.includes(words))?.[1];
    assert.equal(marks.join().match(/SW_VERDICT_(\w+)/)?.[1], verdict, text);
    if (verdict) met.add(verdict);
    await steps(1);
  }
  assert.equal(met.size, 4);
});

test('fast typing takes three transition lanes in React 19, and one in React 18', async () => {
  for (const [timing, count] of [
    ['React 19', 3],
    ['React 18', 1],
  ]) {
    await choose('Fast typing', timing);
    await stepTo('starts to render Transition');
    assert.equal((await read('.lane-bits'))[0].replaceAll('0', '').length, count);
  }
});

test('the figure of the bits finds the lowest, and groups the urgent lanes', async () => {
  const scope = '[data-experiment="lane-bits"]';
  await pressAll(page, scope, ['Sync 2', 'InputContinuous 8', 'Default 32']);
  const rows = (await texts(page, `${scope} .lane-bits`)).map((bits) => Number.parseInt(bits, 2));
  assert.deepEqual(rows, [296, 2 ** 31 - 296, 8]);
  assert.deepEqual(await texts(page, `${scope} .explanation`), [
    'The next render takes InputContinuous (8) and Default (32), and leaves Transition (256) for later.',
  ]);
});

test('the figure of the slot replaces its task only for a more urgent lane', async () => {
  const scope = '[data-experiment="lane-slot"]';
  await pressAll(page, scope, ['Transition', 'Timer', 'Pointer move']);
  assert.deepEqual(await texts(page, `${scope} .root-tasks li`), [
    '1 Normal cancelled',
    '2 Normal cancelled',
    '3 UserBlocking queued',
  ]);
  await pressAll(page, scope, ['Start again', 'Pointer move', 'Timer', 'Transition']);
  assert.deepEqual(await texts(page, `${scope} .root-tasks li`), ['1 UserBlocking queued']);
  assert.match(
    (await texts(page, `${scope} .explanation`))[0],
    /\(8\) and Default \(32\), which includes the lane in the slot, so task 1 stays\.$/,
  );
});

test('the figure of the walk renders one fiber in each render', async () => {
  const scope = '[data-experiment="lane-walk"]';
  for (const [view, rendered] of [
    ['Render 1', ['Input']],
    ['Render 2', ['List']],
    ['Before', []],
  ]) {
    await pressAll(page, scope, [view]);
    assert.deepEqual(await texts(page, `${scope} [data-visit="render"] th`), rendered);
  }
});

test('the table in the prose agrees with the tasks that the C code asks for', async () => {
  const rows = await texts(page, '.lanes-priorities tbody b');
  const priorities = await texts(page, '.lanes-priorities tbody td:last-child');
  for (const [row, event] of ['Click', 'Pointer move', 'Timer', 'Transition'].entries()) {
    await choose('Your own', 'React 19');
    await click(event);
    await steps(1);
    assert.equal((await read('.root-slot dd'))[1], rows[row]);
    const [task = 'no task'] = await read('.root-slot .priority');
    assert.equal(priorities[row].split(':')[0], task);
  }
});

test('on a phone, the buttons stay put, on one screen with the caption and any of the picture', async () => {
  await choose('Your own', 'React 18');
  await page.$eval(`${FIGURE} .fiber-tree`, (tree) => tree.scrollIntoView({ block: 'end' }));
  const buttons = () => whereOnScreen(page, `${FIGURE} .stepper-head button`);
  const before = await buttons();
  for (let count = 0; count < 9; count++) {
    await click(count % 2 ? 'Pointer move' : 'Transition');
    assert.deepEqual(await buttons(), before);
  }
  const [text] = await whereOnScreen(page, `${FIGURE} .stepper-caption`);
  assert.ok(before[0].top >= 0 && text.bottom < 568 * 0.6, `the caption ends at ${text.bottom}`);
  assert.deepEqual(await read('.lanes-events .label'), [
    'That makes 8. Choose a case to start over.',
  ]);
  assert.deepEqual(await overflowing(page, '#lanes'), []);
});
