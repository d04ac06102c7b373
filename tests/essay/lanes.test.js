// The page's #lanes section, used as a reader uses it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sharedEssay, texts } from '../support/essay.js';
import { caption, overflowing, pressAll, stepUntil, whereOnScreen } from '../support/stepper.js';

const page = await sharedEssay({ width: 320, height: 568 });

const click = (label) => pressAll(page, '#lanes', [label]);
const read = (selector) => texts(page, `#lanes ${selector}`);
const tasks = () => read('.root-tasks:not(.root-events) li');

async function choose(name, timing) {
  await click(name);
  await click(timing);
}

const stepTo = (words) => stepUntil(page, '#lanes', words);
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
  assert.match(await caption(page, '#lanes'), /^In a microtask, the root decides/);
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
    const before = [await caption(page, '#lanes'), await read('.clock')];
    for (const timing of ['React 18', 'React 19']) {
      await click(timing);
      assert.deepEqual([await caption(page, '#lanes'), await read('.clock')], before);
    }
  }
});

test('an added event leaves the case’s later events in place', async () => {
  await choose('A click interrupts', 'React 19');
  await steps(2);
  await click('Timer');
  assert.match(await caption(page, '#lanes'), /^A timer updates Status/);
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
  const bars = await page.$$eval('#lanes .timeline-track', (tracks) =>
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

test('the table in the prose agrees with the tasks that the C code asks for', async () => {
  const rows = await read('.lanes-priorities tbody b');
  const priorities = await read('.lanes-priorities tbody td:last-child');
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
  await page.$eval('#lanes .fiber-tree', (tree) => tree.scrollIntoView({ block: 'end' }));
  const buttons = () => whereOnScreen(page, '#lanes .stepper-head button');
  const before = await buttons();
  for (let count = 0; count < 9; count++) {
    await click(count % 2 ? 'Pointer move' : 'Transition');
    assert.deepEqual(await buttons(), before);
  }
  const [text] = await whereOnScreen(page, '#lanes .stepper-caption');
  assert.ok(before[0].top >= 0 && text.bottom < 568 * 0.6, `the caption ends at ${text.bottom}`);
  assert.deepEqual(await read('.lanes-events .label'), [
    'That makes 8. Choose a case to start over.',
  ]);
  assert.deepEqual(await overflowing(page, '#lanes'), []);
});
