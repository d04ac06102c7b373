// The page's section on the C program, used as a reader uses it.
import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { build } from 'esbuild';
import { cProgram } from '../../js/tools/c-program.js';
import { openPage } from '../support/browser.js';
import { button, idle, openEssay, outputs, sharedEssay, texts } from '../support/essay.js';
import { steadyClock } from '../support/steady-clock.js';
import { pressAll } from '../support/stepper.js';

const page = await sharedEssay({ first: [steadyClock] });

const SECTION = '#c-program';
const DRAWING = '[data-experiment="c-program"]';

describe('the drawing', () => {
  before(() => page.$eval(DRAWING, (figure) => figure.scrollIntoView()));

  const read = (selector) => texts(page, `${DRAWING} ${selector}`);

  async function figures() {
    await idle(page);
    const [text] = await outputs(page, DRAWING);
    const [, slices, tasks] = text.match(/in (\d+) slices? React ran (\d+) task/).map(Number);
    return { slices, tasks };
  }

  async function draw(label) {
    await pressAll(page, DRAWING, [label]);
    const counts = await figures();
    return {
      ...counts,
      picture: await page.$eval(`${DRAWING} canvas`, (each) => each.toDataURL()),
    };
  }

  /**
   * Arranges for a button to be clicked, or Escape to be pressed, once C has drawn some rows. That
   * is done from inside the page, so that it comes midway on any machine.
   */
  const midway = (action) =>
    page.$eval(
      DRAWING,
      (figure, what) => {
        const progress = figure.querySelector('.fractal-progress');
        const observer = new MutationObserver(() => {
          if (progress.textContent.includes('row 0 ')) return;
          observer.disconnect();
          window.meterMidway = figure.querySelector('progress').value;
          if (what === 'Escape')
            document.dispatchEvent(new KeyboardEvent('keydown', { key: what }));
          else figure.querySelector(what).click();
        });
        observer.observe(progress, { characterData: true, subtree: true });
      },
      action,
    );

  test('both ways draw one picture, and React renders only between slices', async () => {
    const whole = await draw('Draw in one go');
    assert.deepEqual([whole.slices, whole.tasks], [1, 0]);
    const sliced = await draw('Draw in slices');
    assert.ok(sliced.slices > 10 && sliced.tasks > 10, `${sliced.slices}, ${sliced.tasks}`);
    assert.equal(sliced.picture, whole.picture);
    const timeline = await page.$eval(`${DRAWING} .timeline-viewport`, (each) => each.ariaLabel);
    assert.match(timeline, new RegExp(`^Timeline of ${sliced.slices} slices`));

    const [inside, outside] = await page.$eval(`${DRAWING} canvas`, (canvas) =>
      [500, 262].map((x) => [...canvas.getContext('2d').getImageData(x, 200, 1, 1).data]),
    );
    assert.deepEqual(inside, [16, 22, 44, 255]);
    assert.notDeepEqual(outside, inside);
  });

  test('“Draw in one go” midway gives the figures of the finished picture alone', async () => {
    await midway('.primary');
    await pressAll(page, DRAWING, ['Draw in slices']);
    assert.deepEqual(await figures(), { slices: 1, tasks: 0 });
    assert.match((await read('.explanation'))[0], /never asked.*cancelled 1 stale picture/);
  });

  for (const action of ['[aria-label="Stop"]', 'Escape']) {
    test(`a sliced drawing shows its progress, and ${action} stops it`, async () => {
      await midway(action);
      await pressAll(page, DRAWING, ['Draw in slices']);
      await idle(page);
      const meter = await page.evaluate(() => window.meterMidway);
      assert.ok(meter > 0 && meter < 1, `the meter stood at ${meter}`);
      assert.deepEqual(await outputs(page, DRAWING), []);
      assert.equal((await read('.stopped')).length, 1);
      // The page is idle only after an Idle task, which would be behind a picture that went on.
      const lastRowIsFresh = await page.$eval(
        `${DRAWING} canvas`,
        (canvas) => canvas.getContext('2d').getImageData(0, 449, 1, 1).data[3] === 255,
      );
      assert.equal(lastRowIsFresh, false);
    });
  }

  test('a reader who is typing can press a button and type on', async () => {
    const field = `${DRAWING} [type="text"]`;
    await page.type(field, 'before');
    await (await button(page, DRAWING, 'Draw in slices')).click();
    await page.keyboard.type(' and after');
    assert.equal(await page.$eval(field, (input) => input.value), 'before and after');
    await page.keyboard.press('Escape');
    await idle(page);
  });

  test('presses during another section’s run are dimmed and ignored', async () => {
    const before = await read('.fractal-depth');
    const dimmed = await page.$eval(DRAWING, async (figure) => {
      document.querySelector('#chain button.primary').click();
      await null;
      const buttons = [...figure.querySelectorAll('.controls button, .fractal')];
      for (const each of buttons) each.click();
      return buttons.map((each) => each.ariaDisabled);
    });
    assert.deepEqual(dimmed, Array(5).fill('true'));
    await idle(page);
    assert.deepEqual(await read('.fractal-depth'), before);
  });

  test('a zoom by keyboard cancels the stale picture', async () => {
    await page.focus(`${DRAWING} .fractal`);
    const ring = () => page.$eval(`${DRAWING} .fractal span`, (span) => span.style.top);
    const before = await ring();
    for (let step = 0; step < 8; step++) await page.keyboard.press('ArrowUp');
    assert.equal(Math.round(Number.parseFloat(before) - Number.parseFloat(await ring())), 20);

    await midway('.fractal');
    await page.keyboard.press('Enter');
    await idle(page);
    assert.deepEqual(await read('.fractal-depth'), ['16× magnified']);
    const [explanation] = await read('.explanation');
    assert.ok(Number(explanation.match(/cancelled 1 stale picture, at row (\d+)/)[1]) < 450);
  });
});

describe('the search', () => {
  const SEARCH = '[data-experiment="c-search"]';
  before(() => pressAll(page, SEARCH, ['11 queens']));

  async function search(label) {
    await pressAll(page, SEARCH, [label]);
    await idle(page);
    return (await outputs(page, SEARCH)).join();
  }

  test('Stop ends it while it is paused deep in its recursion', async () => {
    await page.$eval(SEARCH, (figure) => {
      const observer = new MutationObserver(() => {
        const calls = [...figure.querySelectorAll('.queens li')].map((each) => each.textContent);
        if (calls.length === 0) return;
        observer.disconnect();
        window.paused = { calls, queens: figure.querySelectorAll('.queens circle').length };
        figure.querySelector('[aria-label="Stop"]').click();
      });
      observer.observe(figure, { childList: true, subtree: true });
    });
    assert.equal(await search('Search with sw_yield'), '');
    const { calls, queens } = await page.evaluate(() => window.paused);
    const places = Array.from({ length: queens + 1 }, (_, row) => `place(row ${row})`);
    assert.ok(queens > 0);
    assert.deepEqual(calls, [...places, 'sw_yield()']);
    assert.deepEqual(await texts(page, `${SEARCH} .queens li`), []);
  });

  test('the note on that Stop does not stand under another size of board', async () => {
    const notes = () => texts(page, `${SEARCH} .stopped`);
    assert.equal((await notes()).length, 1);
    await pressAll(page, SEARCH, ['12 queens']);
    assert.deepEqual(await notes(), []);
    await pressAll(page, SEARCH, ['11 queens']);
  });

  test('both ways count the known 2,680 solutions, and only one pauses', async () => {
    assert.match(await search('Search with sw_yield'), /^2,680 solutions.* made \d{2,} pauses/);
    assert.match(await search('Search in one go'), /^2,680 solutions.* made 0 pauses/);
    const columns = await page.$$eval(`${SEARCH} .queens circle`, (queens) =>
      queens.map((queen) => Math.floor(queen.cx.baseVal.value)),
    );
    for (const slope of [-1, 0, 1]) {
      assert.equal(new Set(columns.map((column, row) => column + slope * row)).size, 11);
    }
  });
});

test('without WebAssembly the section says so', async () => {
  const tab = await openEssay(page.browser(), { first: [() => delete globalThis.WebAssembly] });
  await tab.$eval(SECTION, (section) => section.querySelector('canvas').scrollIntoView());
  await tab.waitForSelector(`${SECTION} .notice`);
  assert.match((await texts(tab, `${SECTION} .notice`))[0], /needs WebAssembly/);
  await tab.close();
});

test('built without Emscripten, the section says that it needs it', async () => {
  const { outputFiles } = await build({
    entryPoints: [new URL('../../web/c-program/index.jsx', import.meta.url).pathname],
    bundle: true,
    jsx: 'automatic',
    plugins: [cProgram('wasi')],
    alias: { '#constants': './build/constants.js' },
    loader: { '.css': 'empty' },
    write: false,
  });
  const tab = await openPage(page.browser());
  await tab.setContent(
    '<div data-experiment="c-program"></div><div data-experiment="c-search"></div>',
  );
  await tab.addScriptTag({ content: outputFiles[0].text });
  const notice = await tab.waitForSelector('.notice');
  assert.match(await notice.evaluate((each) => each.textContent), /needs Emscripten/);
});
