// The page's main experiments.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { serve } from '../../js/tools/serve.js';
import { root } from '../../js/tools/shell.js';
import { toHash } from '../../web/playground/link.js';
import { exerciseTests } from '../essay/any-browser/exercises.js';
import { sandboxTests } from '../essay/any-browser/playground.js';
import { drawn, idle, openFolds, outputs, texts, untilText } from '../support/essay.js';
import { steadyClock } from '../support/steady-clock.js';
import { pressAll, stepUntil } from '../support/stepper.js';

/** Runs in the page. */
function collectProblems() {
  window.problems = [];
  addEventListener('error', ({ message }) => problems.push(message));
  addEventListener('unhandledrejection', ({ reason }) => problems.push(`${reason}`));
  console.error = (...parts) => problems.push(parts.join(' '));
}

export function essayTests(page) {
  let server;
  before(async () => {
    // WebDriver cannot run a script ahead of the page's own, so a copy of the page loads it first.
    const folder = join(root, 'build/webkit-page');
    rmSync(folder, { recursive: true, force: true });
    cpSync(join(root, 'build/page'), folder, { recursive: true });
    writeFileSync(
      join(folder, 'first.js'),
      `(${collectProblems})(); (${openFolds})(); if (location.search) (${steadyClock})();`,
    );
    const html = readFileSync(join(folder, 'index.html'), 'utf8');
    writeFileSync(
      join(folder, 'index.html'),
      html.replace('<script', '<script src="first.js"></script><script'),
    );
    server = await serve(folder);
    await open('');
  });
  afterEach(async () => {
    assert.deepEqual(await page.evaluate(() => problems.splice(0)), []);
    assert.deepEqual(await texts(page, '.experiment .notice:not(.problem)'), []);
  });
  after(() => server?.close());

  async function open(search) {
    await page.goto(server.url + search);
    await drawn(page);
  }

  /** Presses the buttons in turn, each after the run before it, and gives the results as one text. */
  async function use(scope, ...labels) {
    await page.$eval(scope, (element) => element.scrollIntoView());
    for (const label of labels) {
      await pressAll(page, scope, [label]);
      await idle(page);
    }
    return results(scope);
  }
  const results = async (scope) =>
    (await outputs(page, scope)).join('\n').replaceAll('\u00a0', ' ');

  test('orders in one go starve a timer, and sliced ones do not', async () => {
    const text = await use('#slicing', 'Process in one go', 'Process in slices');
    assert.match(text, /300 orders in 1 slice The timer got 0 turns/);
    assert.match(text, /300 orders in \d{2,} slices The timer got [1-9]/);
  });

  test('the chain runs on timers and on messages', async () => {
    const text = await use('#chain', 'Run the 50-task chain');
    assert.match(text, /setTimeout: 50 tasks in \d+ ms\nMessageChannel: 50 tasks in [\d.]+ ms/);
  });

  test('the race of hosts copes with a host that WebKit lacks', async () => {
    assert.match(await use('#chain', 'Race on a busy page'), /MessageChannel gave \d+ slice/);
  });

  test('the search box measures keys, with plain state and with a job', async () => {
    assert.match(await use('#transitions', 'Type for me'), /8 keys\. The matching ran in 8 pieces/);
    assert.match(await use('#transitions', 'useTask', 'Type for me'), /8 keys.* in \d{2,} pieces/);
    assert.deepEqual(await texts(page, '#transitions .products li'), ['red lamp']);
  });

  sandboxTests(() => page);
  exerciseTests(page);

  test('a link brings its code to the playground', async () => {
    await page.evaluate((hash) => location.assign(hash), await toHash('work(7)'));
    await untilText(page, '#playground .cm-content', /work\(7\)/);
    assert.match(await use('#playground', 'Run'), /^Ended at 7 ms/);
  });

  test('five tasks run after their handler', async () => {
    await open('?steady-clock'); // for the tests from here on
    assert.match(await use('#priorities', 'Run the five tasks'), /^Handler ends, Immediate, /);
  });

  for (const [scope, preset, result] of [
    ['#heap', 'Pop', 'They leave as 10 20 30 40 50'],
    ['#work-loop', 'Three tasks', 'Slice 1: hover, list. Slice 2: tidy.'],
    ['#lanes', 'A click interrupts', 'Committed: Input, then List.'],
  ]) {
    test(`${scope} steps to its end: ${result}`, async () => {
      await use(scope, preset);
      await page.click(`${scope} .stepper .primary`);
      await stepUntil(page, scope);
      assert.equal(await results(`${scope} .stepper`), result);
    });
  }

  test('real React renders a click in a microtask, and slices a transition', async () => {
    assert.match(await use('#react', 'Click'), /Sync lane, a microtask, unsliced/);
    assert.match(
      await use('#react', 'Start a transition'),
      /Transition lane, a Normal task, in \d+ slices/,
    );
  });

  test('one keystroke is traced through its slices', async () => {
    await use('#keystroke', 'Type a letter for me');
    await untilText(page, '#keystroke output', /in \d{2,} slices/);
  });

  test('the C program draws in one go and in slices', async () => {
    const drawing = '[data-experiment="c-program"]';
    assert.match(await use(drawing, 'Draw in one go'), /in 1 slice React ran 0 tasks/);
    assert.match(await use(drawing, 'Draw in slices'), /in \d{2,} slices React ran [1-9]/);
  });

  test('the recursive C search pauses through Asyncify', async () => {
    const text = await use('[data-experiment="c-search"]', '11 queens', 'Search with sw_yield');
    assert.match(text, /^2,680 solutions.* made \d{2,} pauses/);
  });
}
