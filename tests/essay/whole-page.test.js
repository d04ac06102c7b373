// Accessibility and layout, with every section in use at once.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { root } from '../../js/tools/shell.js';
import { counterpartOf } from '../../web/shared/react-source.js';
import {
  button,
  downloadTrace,
  fill,
  idle,
  openEssay,
  outputs,
  sharedBrowser,
  texts,
} from '../support/essay.js';

const browser = await sharedBrowser();

describe('with every picture drawn and every drawer open', () => {
  let page;
  before(async () => {
    page = await openEssay(browser);
    await fill(page, '#slicing', 'Orders', '20');
    const presses = {
      '#slicing': ['Process in one go', 'Process in slices'],
      '#chain': ['Run the 50-task chain', 'Race on a busy page'],
      '#priorities': ['Low', 'Run the five tasks'],
      '#deadlines': ['Schedule six tasks', 'Wait a second'],
      '#heap': ['Cancel Low task #2 10000', 'Schedule Immediate'],
      '#work-loop': ['Overdue', 'Step', 'Step'],
      '#react': ['Start a transition', 'In a Normal task'],
      '#exercise-report': ['Check'],
      '#exercise-updates': ['Check'],
      '#transitions': ['useTask', 'Type for me'],
      '#frames': ['Run with keepFrames on'],
      '#c-program': ['11 queens', 'Search with sw_yield'],
      '#playground': ['Run'],
    };
    // By keyboard, so that this shows too that it is enough.
    for (const [scope, labels] of Object.entries(presses)) {
      for (const label of labels) {
        await (await button(page, scope, label)).press('Enter');
        await idle(page);
      }
      assert.notDeepEqual(await outputs(page, scope), []);
    }
    await (await button(page, '#keystroke', 'Type a letter for me')).press('Enter');
    await page.waitForSelector('#keystroke .timeline');
    await page.$$eval('.drawer summary, #questions [data-right]', (all) =>
      all.map((each) => each.click()),
    );
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core') });
  });
  after(() => page?.close());

  /** Pictures take their new size a little later, so this waits until the page fits. */
  async function resizeToFit(width) {
    await page.setViewport({ width, height: 900 });
    const fits = (pixels) => document.documentElement.scrollWidth === pixels;
    await page.waitForFunction(fits, {}, width).catch(() => {
      assert.fail(`the page scrolls sideways at ${width} pixels`);
    });
  }

  for (const [scheme, width] of [
    ['light', 1280],
    ['dark', 360],
  ]) {
    test(`axe finds nothing serious in ${scheme}, at ${width} pixels`, async () => {
      await page.emulateMediaFeatures([
        { name: 'prefers-color-scheme', value: scheme },
        { name: 'prefers-reduced-motion', value: 'reduce' },
      ]);
      await resizeToFit(width);
      const { violations } = await page.evaluate(() => axe.run({ preload: false }));
      const serious = violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.html}`));
      assert.deepEqual(serious, []);
    });
  }

  test('nothing scrolls sideways, from 320 to 1,600 pixels', async () => {
    for (const width of [320, 390, 500, 768, 1152, 1600]) await resizeToFit(width);
    assert.deepEqual(page.problems, []);
  });

  test('on a phone, no table or line of text leaves its frame or its cell', async () => {
    for (const width of [320, 390]) {
      await resizeToFit(width);
      const overflowing = await page.$$eval('main :is(table, th, td, p, li, output)', (all) =>
        all
          .filter((element) => element.checkVisibility() && !element.closest('.visually-hidden'))
          .filter((element) => {
            const frame = element.closest('.experiment, main > *').getBoundingClientRect();
            const clips = getComputedStyle(element).overflowX !== 'visible';
            const spills = !clips && element.scrollWidth > element.clientWidth + 1;
            return spills || element.getBoundingClientRect().right > frame.right + 1;
          })
          .map((element) => `${element.closest('[id]')?.id}: ${element.outerHTML.slice(0, 120)}`),
      );
      assert.deepEqual(overflowing, [], `at ${width} pixels`);
    }
  });

  test('on a phone, a button and its effect fit on one screen', async () => {
    await resizeToFit(360);
    for (const [scope, label, effect] of [
      ['#slicing', 'Process in slices', 'output[name="slices"]'],
      ['#chain', 'Run the 50-task chain', '.hop-chart'],
      ['#chain', 'Race on a busy page', '.racer:last-of-type'],
      ['#priorities', 'Idle', '.explanation'],
      ['#deadlines', 'Schedule six tasks', 'output'],
      ['#deadlines', 'Let it age to 4,800 ms', 'output'],
      ['#react', 'Click', '.explanation'],
    ]) {
      const distance = await (await button(page, scope, label)).evaluate(
        (control, selector) =>
          control.form.querySelector(selector).getBoundingClientRect().bottom -
          control.getBoundingClientRect().top,
        effect,
      );
      assert.ok(distance < 560, `${label}: ${distance} pixels`);
    }
  });

  test('on a phone, a bar at the foot leads back to the contents', async () => {
    await resizeToFit(360);
    await page.$eval('#react', (section) => section.scrollIntoView());
    const link = await page.$('.to-contents');
    assert.ok(await link.isIntersectingViewport({ threshold: 1 }));
    await link.click();
    assert.ok(await (await page.$('.contents')).isIntersectingViewport({ threshold: 0.9 }));
  });

  test('on a phone, the bar hides nothing that has the focus, and nothing beside itself', async () => {
    await resizeToFit(360);
    const covered = await page.$$eval('#questions :is(button, a)', (all) => {
      const bar = document.querySelector('.to-contents');
      return all.flatMap((control) => {
        scrollBy(0, control.getBoundingClientRect().bottom - innerHeight);
        control.focus();
        const hidden = control.getBoundingClientRect().bottom > bar.getBoundingClientRect().top + 1;
        return hidden ? [control.textContent] : [];
      });
    });
    assert.deepEqual(covered, []);
    const { x, y, width, height } = await (await page.$('.to-contents')).boundingBox();
    assert.deepEqual([x, width, y + height].map(Math.round), [0, 360, 900]);
  });

  test('each piece of the library’s C names a function of the React that is installed', async () => {
    const installed = (path) => readFileSync(join(root, 'node_modules', path), 'utf8');
    const { version } = JSON.parse(installed('react-dom/package.json'));
    const builds =
      installed('react-dom/cjs/react-dom-client.development.js') +
      installed('scheduler/cjs/scheduler.development.js');
    const inlined = ['requestHostCallback', 'siftDown', 'siftUp', 'workLoop'];
    // Also those that only some step of a figure shows.
    const script = readFileSync(join(root, 'build/page/page.js'), 'utf8');
    const shown = [...script.matchAll(/name:"(\w+)",file:"src\//g)].map(([, name]) => name);
    assert.ok(shown.length > 20);
    for (const cFunction of shown.filter((name) => !name.startsWith('sw_frames_'))) {
      const { name, url } = counterpartOf(cFunction) ?? assert.fail(`${cFunction} has none`);
      assert.ok(inlined.includes(name) || RegExp(`\\b${name}(\\(| = function)`).test(builds), name);
      assert.ok(url.includes(`/v${version}/`));
    }
    assert.deepEqual(await texts(page, '#slicing .in-react'), [
      `React ${version}: shouldYieldToHost in Scheduler.js`,
    ]);
  });

  test('a timeline downloads as a Chrome trace of what it shows', async () => {
    const { events } = await downloadTrace(page, '#react');
    const names = events.map((event) => event.name);
    const slices = await page.$$('[data-experiment="render-paths"] .timeline .slice');
    assert.equal(names.filter((name) => name === 'slice').length, slices.length);
    assert.ok(names.some((name) => name.startsWith('performWorkOnRootViaSchedulerTask')));
  });
});
