// The two search boxes under quick keys, and what the prose says of React's tasks for those keys.
import assert from 'node:assert/strict';
import { beforeEach, test } from 'node:test';
import { drawn, outputs, press, sharedEssay, texts, untilText } from '../support/essay.js';
import { steadyClock } from '../support/steady-clock.js';
import { pressAll } from '../support/stepper.js';

const page = await sharedEssay({ first: [steadyClock] });
beforeEach(async () => {
  await page.reload();
  await drawn(page);
});

/**
 * Types keys that were all pressed at one moment, so that no slice gets in between them. `pauseMs`
 * pass before the last key, and the button `thenPress` is pressed straight after it.
 */
function typeAtOnce(scope, text, { pauseMs = 0, thenPress } = {}) {
  async function type(input, letters, pause, button) {
    const pressed = performance.now();
    input.focus();
    for (const [index, key] of letters.entries()) {
      const resumeAt = performance.now() + (index === letters.length - 1 ? pause : 0);
      while (performance.now() < resumeAt);
      const keyDown = new KeyboardEvent('keydown', { key, bubbles: true });
      input.dispatchEvent(Object.defineProperty(keyDown, 'timeStamp', { value: pressed }));
      document.execCommand('insertText', false, key);
      // React's microtask, and then the recorder's.
      await null;
    }
    if (button) input.form.querySelector(button).click();
  }
  return page.$eval(`${scope} input`, type, [...text], pauseMs, thenPress);
}

/** The details of each bar in the closing figure's row of Normal tasks, once there is such a row. */
async function taskBars() {
  const row = '#keystroke .timeline-track[data-priority="3"]';
  await page.waitForSelector(row);
  return page.$$eval(`${row} > *`, (bars) => bars.map((bar) => bar.title));
}

test('after quick keys, the list takes about as long with the switch on as with it off', async () => {
  async function times() {
    await typeAtOnce('#search-box', 'red lamp');
    await untilText(page, '#search-box output', /The list took/);
    const [result] = await outputs(page, '#search-box');
    assert.doesNotMatch(result, /bar/);
    return result.match(/\d+(?=\sms)/g).map(Number);
  }
  const [letter, off] = await times();
  await press(page, '#search-box', 'startTransition');
  const [, on] = await times();
  assert.ok(letter >= 8 * 150, `the last letter waited ${letter} ms`);
  assert.ok(off >= 150 && Math.abs(on / off - 1) < 0.2, `${off} ms, and then ${on} ms`);
});

test('a key that ends after the switch was turned gives no result under the new position', async () => {
  await press(page, '#search-box', 'startTransition');
  await typeAtOnce('#search-box', 'r', { thenPress: '.switch' });
  await taskBars();
  await typeAtOnce('#keystroke', 'e'); // by its end, the opening box has rendered too
  await untilText(page, '#keystroke .timeline-track:nth-last-child(3)', /^e$/);
  assert.match((await texts(page, '#search-box .key-outcome'))[0], /^The switch is off/);
});

test('each quick key leaves a task, the oldest renders, and the legend names every bar', async () => {
  await typeAtOnce('#keystroke', 'red lamp');
  const bars = (await taskBars()).map((title) => title.match(/^(\w+) \(task (\d+)/));
  const idsOf = (wanted) => [
    ...new Set(bars.flatMap(([, name, id]) => (name === wanted ? +id : []))),
  ];
  const [list, spare, effects] = ['list', 'spare', 'effects'].map(idsOf);
  assert.deepEqual([list.length, spare.length, effects.length], [1, 7, 1]);
  assert.ok(spare.every((id) => id > list[0]));

  const legend = await texts(page, '#keystroke .options:not(.recap) b');
  assert.deepEqual(
    bars.filter(([, name]) => !legend.includes(name)),
    [],
  );
});

test('five seconds after the first key, its task is overdue and renders the list in one piece', async () => {
  await typeAtOnce('#keystroke', 'red', { pauseMs: 5000 });
  const list = (await taskBars()).filter((title) => title.startsWith('list'));
  assert.equal(list.length, 1);
  assert.match(list[0], /overdue/);
});

test('“Type a letter for me” goes on from the reader’s text', async () => {
  for (const [text, expected] of [
    ['', 'r'],
    ['Blue c', 'Blue ch'],
    ['red lamp', 'red lamp '],
  ]) {
    await page.$eval('#keystroke input', (input) => input.select());
    await page.keyboard.sendCharacter(text);
    await pressAll(page, '#keystroke', ['Type a letter for me']);
    assert.equal(await page.$eval('#keystroke input', (input) => input.value), expected);
  }
});
