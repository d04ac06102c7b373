// What must hold for the page as a whole.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { serve } from '../../js/tools/serve.js';
import { root } from '../../js/tools/shell.js';
import {
  button,
  downloadTrace,
  fill,
  idle,
  openEssay,
  outputs,
  press,
  sharedBrowser,
  untilText,
} from '../support/essay.js';
import { steadyClock } from '../support/steady-clock.js';

const browser = await sharedBrowser();

/** Runs in the page: notes the stack of each call into WebAssembly. */
function spyOnWasm() {
  const { Instance } = WebAssembly;
  window.wasmStacks = new Set();
  function spy(exported) {
    if (typeof exported !== 'function') return exported;
    return (...args) => {
      window.wasmStacks.add(new Error().stack);
      return exported(...args);
    };
  }
  WebAssembly.Instance = class {
    constructor(...args) {
      const entries = Object.entries(new Instance(...args).exports);
      this.exports = Object.fromEntries(entries.map(([name, value]) => [name, spy(value)]));
    }
  };
}

test("React's own tasks are scheduled, run and sliced by the wasm", async () => {
  const page = await openEssay(browser, { first: [steadyClock, spyOnWasm] });
  await page.evaluate(() => window.wasmStacks.clear());
  await press(page, '#react', 'Start a transition');
  const stacks = await page.evaluate(() => [...window.wasmStacks].join('\n'));
  assert.match(stacks, /scheduleCallback.*\n.*scheduleTaskForRootDuringMicrotask/);
  assert.match(stacks, /Error\n.*\n.*performWorkUntilDeadline/);
  assert.match(stacks, /shouldYield.*\n.*workLoopConcurrentByScheduler/);
  await page.close();
});

test('without WebAssembly, the figures give the same results', async () => {
  const page = await openEssay(browser, { first: [() => delete window.WebAssembly] });
  await press(page, '#heap', 'Run the next');
  await untilText(page, '#heap output', /^Task \d ran/);
  await press(page, '#deadlines', 'Schedule six tasks');
  assert.match((await outputs(page, '#deadlines'))[0], /sorted by its start, 1000\.$/);
  assert.deepEqual(page.problems, []);
  await page.close();
});

test('from a sub-path, it asks only for its own files, and its links lead somewhere', async (t) => {
  const server = await serve(join(root, 'build'));
  t.after(server.close);
  const url = `${server.url}page/`;
  const responses = [];
  const prepare = (tab) => {
    tab.on('requestfailed', (request) => responses.push([request.url(), 'failed']));
    tab.on('response', (response) => responses.push([response.url(), response.status()]));
  };
  const page = await openEssay(browser, { url, prepare });
  await page.waitForNetworkIdle({ idleTime: 100 });
  const strays = responses.filter(([address, status]) => !address.startsWith(url) || status >= 400);
  assert.deepEqual(strays, []);
  assert.ok(responses.some(([address]) => address.endsWith('favicon.svg')));

  const deadLinks = await page.$$eval('a[href^="#"]', (links) =>
    links.map((link) => link.hash).filter((hash) => !document.querySelector(hash)),
  );
  assert.deepEqual(deadLinks, []);

  // Readers have kept links to these.
  const kept =
    'slicing chain priorities deadlines heap work-loop lanes react c-program benchmark questions';
  for (const id of kept.split(' ')) assert.ok(await page.$(`section#${id}`), id);
  assert.deepEqual(page.problems, []);
  await page.close();
});

describe('with every picture drawn and every drawer open', () => {
  let page;
  before(async () => {
    page = await openEssay(browser);
    await fill(page, '#slicing', 'Orders', '20');
    const presses = {
      '#slicing': ['Process in one go', 'Process in slices'],
      '#chain': ['Run the 50-task chain', 'Race on a busy page'],
      '#priorities': ['Low', 'Run the five jobs'],
      '#deadlines': ['Schedule six tasks', 'Wait a second'],
      '#heap': ['Cancel Low task #2 10000', 'Schedule Immediate'],
      '#work-loop': ['Overdue', 'Step', 'Step'],
      '#react': ['Start a transition', 'In a Normal task'],
      '#exercise-report': ['Check'],
      '#exercise-updates': ['Check'],
      '#transitions': ['useTask', 'Type for me'],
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
    await page.$$eval('summary, #questions [data-right]', (all) => all.map((each) => each.click()));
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
            const frame = element.closest('.experiment, section, article').getBoundingClientRect();
            const clips = getComputedStyle(element).overflowX !== 'visible';
            const spills = !clips && element.scrollWidth > element.clientWidth + 1;
            return spills || element.getBoundingClientRect().right > frame.right + 1;
          })
          .map((element) => `${element.closest('[id]').id}: ${element.outerHTML.slice(0, 120)}`),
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

  test('on a phone, a link in the corner leads back to the contents', async () => {
    await resizeToFit(360);
    await page.$eval('#react', (section) => section.scrollIntoView());
    const link = await page.$('.to-contents');
    assert.ok(await link.isIntersectingViewport({ threshold: 1 }));
    await link.click();
    assert.ok(await (await page.$('.contents')).isIntersectingViewport({ threshold: 0.9 }));
  });

  test('a timeline downloads as a Chrome trace of what it shows', async () => {
    const { events } = await downloadTrace(page, '#react');
    const names = events.map((event) => event.name);
    const slices = await page.$$('[data-experiment="render-paths"] .timeline .slice');
    assert.equal(names.filter((name) => name === 'slice').length, slices.length);
    assert.ok(names.some((name) => name.startsWith('performWorkOnRootViaSchedulerTask')));
  });
});

test('the dot moves only while it is on screen and motion is welcome', async () => {
  const page = await openEssay(browser);
  const dotMoves = () =>
    page.$eval('.pulse .dot', async (dot) => {
      const before = dot.getAttribute('d');
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      return dot.getAttribute('d') !== before;
    });
  async function until(moving) {
    for (let tries = 0; (await dotMoves()) !== moving; tries++) assert.ok(tries < 100);
  }
  const scrollTo = (selector) => page.$eval(selector, (element) => element.scrollIntoView());

  await scrollTo('.pulse');
  await until(true);
  await scrollTo('#heap');
  await until(false);
  await scrollTo('.pulse');
  await until(true);
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await until(false);
  await page.close();
});
