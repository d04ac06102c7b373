// The page's section on the C program, used as a reader uses it.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { build } from 'esbuild';
import { cProgram } from '../../js/tools/c-program.js';
import { launch } from '../support/browser.js';
import { button, idle, openEssay, outputs, texts } from '../support/essay.js';

const browser = await launch();
after(() => browser.close());

const SECTION = '#c-program';
const picture = (page) => page.$eval(`${SECTION} canvas`, (canvas) => canvas.toDataURL());

/** Does something that starts a picture, and waits until that run is over. */
async function drawBy(page, action) {
  const watch = await page.evaluateHandle((selector) => {
    const form = document.querySelector(`${selector} form`);
    const started = new Promise((resolve) => {
      new MutationObserver(() => resolve()).observe(form, { attributeFilter: ['aria-busy'] });
    });
    return { started };
  }, SECTION);
  await action();
  await watch.evaluate(({ started }) => started);
  await idle(page);
}

async function draw(page, label) {
  await drawBy(page, async () => (await button(page, SECTION, label)).click());
  const [text] = await outputs(page, SECTION);
  const [, slices, tasks] = text.match(/in (\d+) slices? React ran (\d+) task/).map(Number);
  return { slices, tasks, picture: await picture(page) };
}

test('both ways draw one picture, and React renders only between slices', async () => {
  const page = await openEssay(browser);
  const whole = await draw(page, 'Draw in one go');
  assert.deepEqual([whole.slices, whole.tasks], [1, 0]);
  const sliced = await draw(page, 'Draw in slices');
  assert.ok(sliced.slices > 10 && sliced.tasks > 10, `${sliced.slices}, ${sliced.tasks}`);
  assert.equal(sliced.picture, whole.picture);

  const [inside, outside] = await page.$eval(`${SECTION} canvas`, (canvas) =>
    [500, 262].map((x) => [...canvas.getContext('2d').getImageData(x, 200, 1, 1).data]),
  );
  assert.deepEqual(inside, [16, 22, 44, 255]);
  assert.notDeepEqual(outside, inside);
  assert.deepEqual(page.problems, []);
  await page.close();
});

test('a zoom by keyboard cancels the stale picture', async () => {
  const page = await openEssay(browser);
  await page.focus(`${SECTION} .fractal`);
  const ring = () => page.$eval(`${SECTION} .fractal span`, (span) => span.style.top);
  const before = await ring();
  for (let step = 0; step < 8; step++) await page.keyboard.press('ArrowUp');
  assert.equal(Math.round(Number.parseFloat(before) - Number.parseFloat(await ring())), 20);

  // From inside the page, so that the second zoom comes while C draws on any machine.
  await page.$eval(SECTION, (section) => {
    const progress = section.querySelector('.fractal-progress');
    const observer = new MutationObserver(() => {
      if (progress.textContent.includes('row 0 ')) return;
      observer.disconnect();
      section.querySelector('.fractal').click();
    });
    observer.observe(progress, { characterData: true, subtree: true });
  });
  await drawBy(page, () => page.keyboard.press('Enter'));
  assert.deepEqual(await texts(page, `${SECTION} .fractal-depth`), ['16× magnified']);
  const [explanation] = await texts(page, `${SECTION} .explanation`);
  assert.ok(Number(explanation.match(/cancelled 1 stale picture, at row (\d+)/)[1]) < 450);
  assert.deepEqual(page.problems, []);
  await page.close();
});

test('a reader who is typing can press a button and type on', async () => {
  const page = await openEssay(browser);
  const field = `${SECTION} [type="text"]`;
  await page.type(field, 'before');
  await (await button(page, SECTION, 'Draw in slices')).click();
  await page.keyboard.type(' and after');
  assert.equal(await page.$eval(field, (input) => input.value), 'before and after');
  await page.close();
});

test('a press during another section’s run draws nothing until that is over', async () => {
  const page = await openEssay(browser);
  const race = await button(page, '#chain', 'Race on a busy page');
  const start = await button(page, SECTION, 'Draw in slices');
  const drewTooSoon = await page.evaluate(
    (other, own) =>
      new Promise((resolve) => {
        CanvasRenderingContext2D.prototype.putImageData = () =>
          resolve(!other.form.querySelector('output'));
        other.click();
        own.click();
      }),
    race,
    start,
  );
  assert.equal(drewTooSoon, false);
  await page.close();
});

test('without WebAssembly the section says so', async () => {
  const prepare = (page) => page.evaluateOnNewDocument(() => delete globalThis.WebAssembly);
  const page = await openEssay(browser, { prepare });
  await page.$eval(SECTION, (section) => section.querySelector('canvas').scrollIntoView());
  await page.waitForSelector(`${SECTION} .notice`);
  assert.match((await texts(page, `${SECTION} .notice`))[0], /needs WebAssembly/);
  await page.close();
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
  const page = await browser.newPage();
  await page.setContent('<div data-experiment="c-program"></div>');
  await page.addScriptTag({ content: outputFiles[0].text });
  const notice = await page.waitForSelector('.notice');
  assert.match(await notice.evaluate((each) => each.textContent), /needs Emscripten/);
});
