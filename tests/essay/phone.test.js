// The experiments on a phone with a touch screen.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toHash } from '../../web/playground/link.js';
import { button, drawn, essayUrl, idle, sharedEssay, texts, untilText } from '../support/essay.js';
import { assertInView, pressAll } from '../support/stepper.js';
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
  ['#deadlines', 'Let it age to 4,800 ms', '[aria-label="Ageing"] output'],
  ['#keystroke', 'Type a letter for me', '.key-outcome'],
  ['#questions', 'One frame', '.answer'],
]) {
  test(`${scope}: the result of “${label}” comes into view`, async () => {
    await pressAtBottom(scope, label);
    await assertInView(page, `${scope} ${result}`);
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

test('the editor wraps no program in the middle of a name', async () => {
  function brokenNames(names) {
    const isBroken = (name) => {
      const range = new Range();
      range.selectNodeContents(name);
      return new Set([...range.getClientRects()].map(({ top }) => top)).size > 1;
    };
    return names.filter(isBroken).map((name) => name.textContent);
  }
  const names = '#playground :is(.tok-variableName, .tok-propertyName)';
  await openEditor(page, '#playground');
  for (const program of await texts(page, '#playground .choices button')) {
    await pressAll(page, '#playground', [program]);
    await page.waitForSelector(names);
    assert.deepEqual(await page.$$eval(names, brokenNames), [], program);
  }
});

test('a shared link opens with its code in view, or with its error', async () => {
  const hash = await toHash('log("shared")');
  for (const [link, shown, text] of [
    [hash, '.cm-content', /shared/],
    [hash.slice(0, -4), '.notice', /damaged/],
  ]) {
    await page.goto('about:blank');
    await page.goto(essayUrl + link);
    await drawn(page);
    await page.evaluate(() => document.fonts.ready.then(() => new Promise(requestAnimationFrame)));
    await assertInView(page, '#playground .editor');
    await untilText(page, `#playground ${shown}`, text);
    await assertInView(page, `#playground ${shown}`);
  }
});
