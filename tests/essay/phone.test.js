// The experiments on a phone with a touch screen.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, idle, sharedEssay } from '../support/essay.js';
import { whereOnScreen } from '../support/stepper.js';
import { openEditor } from '../support/workbench.js';

const PHONE = { width: 360, height: 640, isMobile: true, hasTouch: true };
const page = await sharedEssay({ prepare: (tab) => tab.setViewport(PHONE) });
await page.evaluate(() => document.fonts.ready);

/** Presses a button that is the last thing on the screen. */
async function pressAtBottom(scope, label, afterwards = () => {}) {
  const control = await button(page, scope, label);
  await control.evaluate((element) => element.scrollIntoView({ block: 'end' }));
  await control.evaluate((element) => element.click());
  await afterwards();
  await idle(page);
}

for (const [scope, label, result] of [
  ['#playground', 'Run', 'output'],
  ['#exercise-pop', 'Check', 'output'],
  ['#exercise-updates', 'Check', 'output'],
  ['#slicing', 'Process in one go', 'output[name="one-go"]'],
  ['#slicing', 'Process in slices', 'output[name="slices"]'],
  ['#transitions', 'Type for me', '.search-demo output'],
  ['#deadlines', 'Schedule six tasks', '[data-experiment="six-tasks"] output'],
  ['#keystroke', 'Type a letter for me', '.key-outcome'],
  ['#questions', 'One frame', '.answer'],
]) {
  test(`${scope}: the result of “${label}” comes into view`, async () => {
    await pressAtBottom(scope, label);
    const [{ top, bottom }] = await whereOnScreen(page, `${scope} ${result}`);
    assert.ok(top >= 0 && bottom <= PHONE.height, `it is from ${top} to ${bottom}`);
  });
}

test('a reader who has scrolled away during a run is not pulled back', async () => {
  await pressAtBottom('#transitions', 'Try all four', () => page.evaluate(() => scrollTo(0, 0)));
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test('nothing that takes text is so small that the phone would zoom in', async () => {
  await openEditor(page, '#playground');
  const small = await page.$$eval(
    'input[type="text"], select, textarea:not([hidden]), .cm-content',
    (fields) =>
      fields
        .filter((field) => Number.parseFloat(getComputedStyle(field).fontSize) < 16)
        .map((field) => field.outerHTML.slice(0, 80)),
  );
  assert.deepEqual(small, []);
});
