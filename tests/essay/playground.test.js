import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { launch } from '../support/browser.js';
import { button, essayUrl, idle, openEssay, press, texts } from '../support/essay.js';
import { assertInView } from '../support/stepper.js';
import { codeIn, openEditor, outcome, submit, withControl, write } from '../support/workbench.js';
import { sandboxTests } from './any-browser/playground.js';

const SCOPE = '#playground';

describe('in Chromium', () => {
  let browser;
  let page;
  const loaded = [];
  before(async () => {
    browser = await launch();
    const prepare = (tab) => tab.on('request', (request) => loaded.push(request.url()));
    page = await openEssay(browser, { prepare });
  });
  after(() => browser?.close());

  const run = (code) => submit(page, SCOPE, 'Run', code);
  async function reload() {
    await page.reload();
    await page.waitForSelector(`${SCOPE} .editor`);
  }

  test('the editor loads when it comes into view, and takes the room that was kept', async () => {
    const scripts = () => loaded.flatMap((url) => url.match(/\w+\.js$/) ?? []);
    const height = () => page.$eval(`${SCOPE} .editor`, (editor) => editor.offsetHeight);
    assert.deepEqual(scripts(), ['page.js']);
    const before = await height();
    await openEditor(page, SCOPE);
    assert.deepEqual(scripts(), ['page.js', 'editor.js']);
    assert.ok(Math.abs((await height()) - before) <= 1);
  });

  sandboxTests(() => page);

  test('by keyboard: Ctrl+Enter runs, Tab leaves, and an error leads back to its line', async () => {
    await write(page, SCOPE, 'log(1);\nlog(2;\nlog(3);');
    await withControl(page, 'Enter');
    await page.waitForSelector(`${SCOPE} .problem`);
    await idle(page);
    assert.equal((await outcome(page, SCOPE)).problem, 'Line 2: SyntaxError: Unexpected token');
    await page.keyboard.press('Tab');
    assert.equal(await page.evaluate(() => document.activeElement.textContent), 'Run');
    await (await button(page, SCOPE, 'Line 2')).press('Enter');
    await page.keyboard.press('Backspace');
    await page.keyboard.type(')');
    await page.waitForFunction(
      (area) => area.value.includes('log(2)\n'),
      {},
      await page.$(`${SCOPE} textarea`),
    );
  });

  test('500,000 rows are sorted, and more are called too much work', async () => {
    const sortRows = (count) =>
      run(`const rows = Array.from({ length: ${count} }, (_, n) => (n * 7919) % ${count});
        log((await sort(rows, (a, b) => a - b)).at(-1));`);
    assert.deepEqual((await sortRows(500_000)).log, ['499999']);
    const { problem } = await sortRows(2_000_000);
    assert.match(problem, /too much work for the playground\. Try less data\.$/);
  });

  test('the essay’s first sample runs as it is written', async () => {
    const [sample] = await texts(page, '#slicing > pre');
    const { result } = await run(`const orders = Array(12).fill(1), process = work;\n${sample}`);
    assert.match(result, /^Ended at 12 ms The .* was 5 ms/);
  });

  test('Escape stops code that takes no steps', async () => {
    await write(page, SCOPE, `/^(a+)+$/.test('a'.repeat(60) + '!')`);
    await withControl(page, 'Enter');
    await page.waitForSelector('iframe');
    await page.keyboard.press('Escape');
    await idle(page);
    assert.equal((await texts(page, `${SCOPE} .stopped`)).length, 1);
    assert.equal(await page.$('iframe'), null);
  });

  test('the note on that Stop does not stand under another program', async () => {
    await press(page, SCOPE, 'Abort');
    assert.deepEqual(await texts(page, `${SCOPE} .stopped`), []);
  });

  test('an endless loop of slow rounds is stopped at its line too', async () => {
    const { problem } = await run(`log('before');
      while (true) new Float64Array(5000).map(Math.random).sort();`);
    assert.match(problem, /^Line 2: The code was stopped after 25 seconds of real time/);
  });

  test('in a low window, Ctrl+Enter brings the result or the error into view', async (t) => {
    await page.setViewport({ width: 1280, height: 650 });
    t.after(() => page.setViewport({ width: 1280, height: 900 }));
    for (const [line, result] of [
      ['log(1)', 'output'],
      ['log(1', '.problem'],
    ]) {
      await write(page, SCOPE, `${'\n'.repeat(15)}${line}`);
      await page.$eval(`${SCOPE} .editor`, (editor) => editor.scrollIntoView({ block: 'end' }));
      await withControl(page, 'Enter');
      await idle(page);
      await assertInView(page, `${SCOPE} ${result}`);
    }
  });

  test('output is bounded, stays text, and keeps room for an error', async () => {
    const { log } = await run(`const loop = { name: '<img src=x>' };
      loop.self = loop;
      log(loop, new Set([1]), undefined);
      log('x'.repeat(1e6));
      for (let line = 0; line < 1000; line++) log(line);
      scheduleCallback(NormalPriority, { '<i>x</i>': () => work(9) }['<i>x</i>']);
      null.last;`);
    assert.match(log[0], /^\{ name: '<img src=x>', self: .* self: … \} \} \} Set \[1\] undefined$/);
    assert.equal(log[1], `${'x'.repeat(499)}…`);
    assert.equal(log.length, 191);
    assert.match(log.at(-1), /^Line 7: TypeError/);
    assert.match((await texts(page, `${SCOPE} .log .note`))[0], /812/);
    assert.ok((await texts(page, `${SCOPE} .timeline-bar`)).includes('<i>x</i>'));
    assert.equal(await page.$(`${SCOPE} :is(img, i)`), null);
  });

  test('edits survive another preset and a reload, and Undo takes back a Reset', async () => {
    await press(page, SCOPE, 'Overdue');
    const original = await codeIn(page, SCOPE);
    await write(page, SCOPE, 'log("mine")');
    await press(page, SCOPE, 'Priorities');
    await press(page, SCOPE, 'Overdue');
    await reload();
    assert.equal(await codeIn(page, SCOPE), 'log("mine")');

    const content = await openEditor(page, SCOPE);
    await press(page, SCOPE, 'Reset');
    assert.equal(await codeIn(page, SCOPE), original);
    await content.focus();
    await withControl(page, 'z');
    assert.deepEqual(await texts(page, `${SCOPE} .cm-line`), ['log("mine")']);
  });

  test('a link brings its code to the editor, runs nothing, and replaces no edits', async () => {
    await write(page, SCOPE, 'log("shared é")');
    await press(page, SCOPE, 'Copy link');
    const field = await page.waitForSelector(`${SCOPE} input[readonly]`);
    const url = await field.evaluate((input) => input.value);
    await write(page, SCOPE, 'log("mine")');

    await page.goto('about:blank');
    loaded.length = 0;
    await page.goto(url);
    await page.waitForFunction(() => {
      const frame = document.querySelector('#playground form');
      return (
        frame?.textContent.includes('shared é') && Math.abs(frame.getBoundingClientRect().top) < 60
      );
    });
    assert.equal(await codeIn(page, SCOPE), 'log("shared é")');
    assert.ok(!loaded.some((address) => address.endsWith('sandbox.js')));
    await press(page, SCOPE, 'Run');
    assert.deepEqual((await outcome(page, SCOPE)).log, ['shared é']);
    await press(page, SCOPE, 'Overdue');
    assert.equal(await codeIn(page, SCOPE), 'log("mine")');

    await page.evaluate((cut) => location.assign(cut), url.slice(0, -5));
    await page.waitForSelector(`${SCOPE} .notice`);
    assert.match((await texts(page, `${SCOPE} .notice`))[0], /damaged/);
    assert.equal(page.url(), `${essayUrl}#playground`);
  });

  test('a draft in another format is left alone, and editing works without storage', async () => {
    await page.evaluate(() => {
      localStorage.setItem('slicewise:draft:playground/Overdue', '{"version":2,"code":"later"}');
      localStorage.setItem('slicewise:draft:playground-link', '{damaged');
    });
    await reload();
    assert.match(await codeIn(page, SCOPE), /^\/\/ UserBlocking tasks/);
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      };
    });
    assert.deepEqual((await run('log("unsaved")')).log, ['unsaved']);
    assert.match((await texts(page, `${SCOPE} form`))[0], /a reload will lose them/);
  });
});

describe('in Firefox', () => {
  let browser;
  let page;
  before(async () => {
    browser = await launch('firefox');
    page = await openEssay(browser);
  });
  after(() => browser?.close());

  sandboxTests(() => page);
});
