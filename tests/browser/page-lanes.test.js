// The page's #lanes section, used as a reader uses it.
import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { launch } from '../support/browser.js';
import { openEssay, press, texts } from '../support/essay.js';

let browser;
let page;

before(async () => {
  browser = await launch();
  page = await openEssay(browser, { width: 360 });
});
afterEach(() => assert.deepEqual(page.problems, []));
after(() => browser?.close());

const click = (label) => press(page, '#lanes', label);
const read = (selector) => texts(page, `#lanes ${selector}`);

async function choose(name, timing) {
  await click(name);
  await click(timing);
}

/** Presses Step until the caption has these words, and returns the captions on the way. */
async function stepTo(words) {
  const { captions, found } = await page.evaluate(async (wanted) => {
    const step = document.querySelector('#lanes button.primary');
    const seen = [];
    while (step.ariaDisabled !== 'true' && !seen.at(-1)?.includes(wanted)) {
      step.click();
      await null;
      seen.push(document.querySelector('.lanes-caption').textContent);
    }
    return { captions: seen, found: seen.at(-1)?.includes(wanted) };
  }, words);
  assert.ok(found, `no step says "${words}":\n${captions.join('\n')}`);
  return captions;
}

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
    assert.deepEqual(await read('.root-tasks li'), ['1 UserBlocking running']);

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
  assert.deepEqual(await read('.root-tasks li'), ['1 Normal cancelled', '2 UserBlocking queued']);

  await click('React 19');
  await stepTo('In a microtask, the root decides');
  assert.deepEqual(await read('.root-tasks li'), ['1 UserBlocking queued']);
});

test('a click throws a transition’s render away, and takes no task', async () => {
  await choose('A click interrupts', 'React 19');
  await stepTo('which needs no task, so it cancels task 1');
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

test('events have a limit, and the fullest state fits a phone', async () => {
  await choose('Your own', 'React 18');
  for (let count = 0; count < 9; count++) await click(count % 2 ? 'Pointer move' : 'Transition');
  assert.deepEqual(await read('.lanes-events .note'), ['That makes 8. Go back, or choose a case.']);
  const overflow = await page.$eval(
    '#lanes',
    (section) => section.scrollWidth - section.clientWidth,
  );
  assert.ok(overflow <= 8, `${overflow} pixels too wide`); // the frame reaches into the margin by 8
});
