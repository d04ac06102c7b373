// What must hold for the page as a whole.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { serve } from '../../js/tools/serve.js';
import { root } from '../../js/tools/shell.js';
import { openEssay, outputs, press, sharedBrowser, untilText } from '../support/essay.js';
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
  for (const id of `${kept} transitions playground use-it`.split(' ')) {
    assert.ok(await page.$(`section#${id}`), id);
  }
  assert.deepEqual(page.problems, []);
  await page.close();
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
