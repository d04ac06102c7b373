import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, before, describe, test } from 'node:test';
import * as tasks from 'slicewise/tasks';
import { launch } from '../support/browser.js';
import { button, essayUrl, idle, openEssay, press, texts } from '../support/essay.js';
import { codeIn, openEditor, outcome, submit, withControl, write } from '../support/workbench.js';

const SCOPE = '#playground';

/** What must work in every browser. `tab()` gives the open page. */
function sandboxTests(tab) {
  const run = (code) => submit(tab(), SCOPE, 'Run', code);

  test('the code runs on the C core and a virtual clock, with microtasks between turns', async () => {
    const { log, times, result } = await run(`import * as tasks from 'slicewise/tasks';
      import { unstable_now as clock } from 'scheduler';
      setTimeout(() => log('timer'), 1);
      await tasks.forEach(Array(8).fill(0), () => work(1));
      log(getEngine().name, clock(), performance.now());
      await new Promise((resolve) => setTimeout(resolve, 60_000));
      console.log(Object.keys(tasks).filter((name) => globalThis[name] === tasks[name]).sort().join());`);
    const names = Object.keys(tasks).filter((name) => name !== 'default');
    assert.deepEqual(log, ['timer', 'wasm 8 8', names.join()]);
    assert.deepEqual(times, ['5 ms', '8 ms', '60,008 ms']);
    assert.match(result, /^Ended at 60,008 ms .* was 5 ms/);
  });

  test('a chain of messages runs to its end on the virtual clock', async () => {
    const { log, times, result } = await run(`const { port1, port2 } = new MessageChannel();
      port1.onmessage = function step({ data }) {
        work(1);
        if (data < 50) port2.postMessage(data + 1);
        else port1.postMessage('done');
      };
      port2.addEventListener('message', ({ data }) => log(data));
      port2.postMessage(1);
      setTimeout(() => log('timer'), 10);
      setTimeout(() => port2.start(), 60);`);
    assert.deepEqual(
      [log, times],
      [
        ['timer', 'done'],
        ['10 ms', '60 ms'],
      ],
    );
    assert.match(result, /was 1 ms/);
  });

  test("the timeline shows the reader's messages, and no others", async () => {
    await run(`await forEach(Array(60).fill(0), () => work(1));
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => work(20);
      port2.postMessage(null);`);
    const labels = await tab().$$eval(`${SCOPE} .timeline-bar`, (bars) =>
      bars.map((bar) => bar.title),
    );
    assert.equal(labels.filter((label) => label.includes('message')).length, 1);
  });

  test('each kind of error shows its line, and the other tasks go on', async () => {
    const { log } = await run(`scheduleCallback(NormalPriority, () => missing());
      scheduleCallback(NormalPriority, () => { throw 'a text'; });
      scheduleCallback(LowPriority, () => log('still runs'));
      work(-1);`);
    assert.deepEqual(log, [
      'Line 4: TypeError: work(ms) takes a finite number of milliseconds, 0 or more',
      'Line 1: ReferenceError: missing is not defined',
      'Line 2: Uncaught a text',
      'still runs',
    ]);
    assert.deepEqual(await texts(tab(), `${SCOPE} .faulty-line`), ['work(-1);']);
  });

  test('an endless loop is stopped and explained, even if it catches errors', async () => {
    const { problem, log } = await run(`const spin = () => work(1);
      log('before');
      while (true) try { spin(); } catch {}`);
    assert.match(problem, /^Line 3: The code was stopped .* an endless loop freezes the tab/);
    assert.deepEqual(log, ['before']);
  });

  test('the code reaches neither the page, its storage nor a server', async (t) => {
    const requests = [];
    const server = createServer((request, response) => {
      requests.push(request.url);
      response.setHeader('Access-Control-Allow-Origin', '*').end();
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    t.after(() => server.close().closeAllConnections());
    const url = `http://127.0.0.1:${server.address().port}`;

    // The worker's own importScripts is under the global that explains. It blocks until it is done.
    const { log } = await run(`log(typeof document, typeof parent, typeof localStorage, origin);
      const attempts = {
        storage: () => indexedDB.open('any'),
        script: () => WorkerGlobalScope.prototype.importScripts.call(self, '${url}/script'),
      };
      for (const [name, attempt] of Object.entries(attempts)) {
        try { attempt(); log(name, 'allowed'); } catch (error) { log(name, error.name); }
      }
      fetch('${url}/fetch');`);
    assert.deepEqual(log, [
      'undefined undefined undefined null',
      'storage SecurityError',
      'script NetworkError',
      'Line 9: Error: fetch is not available: this code has no access to the network',
    ]);
    await tab().evaluate((address) => fetch(address).then(() => {}), `${url}/from-the-page`);
    assert.deepEqual(requests, ['/from-the-page']);
  });
}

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

  test('every preset shows what its comments promise', async () => {
    const logs = {};
    for (const name of await texts(page, `${SCOPE} .choices button`)) {
      await press(page, SCOPE, name);
      assert.equal((await outcome(page, SCOPE)).result, '');
      await press(page, SCOPE, 'Run');
      logs[name] = [...new Set((await outcome(page, SCOPE)).log)];
      assert.ok(await page.$(`${SCOPE} .timeline-bar`));
    }
    assert.deepEqual(logs, {
      Priorities: ['the script ends', 'key', 'draw', 'save'],
      Continuation: ['the key waited 3 ms', 'the report is done'],
      Overdue: ['this task is overdue', 'the key waited 140 ms'],
      Microtasks: ['the loop is done', 'the key waited 32 ms'],
      'Two jobs': ['the search is done', 'the index is done'],
      Abort: ['TimeoutError after 25 rows'],
      Search: ['"row": superseded', '"row 3": superseded', `"row 33": ['row 33']`],
    });
    assert.deepEqual(page.problems, []);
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

  test('a rejection, a wrong import, an endless timer and an endless wait are named', async () => {
    assert.deepEqual((await run('\nPromise.reject(new Error("no"))')).log, ['Line 2: Error: no']);
    assert.deepEqual((await run('import { nope } from "slicewise/tasks"')).log, [
      "Line 1: SyntaxError: 'slicewise/tasks' does not export nope",
    ]);
    assert.match((await run('setInterval(() => {}, 0)')).problem, /a timer that is never cleared/);
    assert.match((await run('await new Promise(() => {})')).problem, /still awaits a promise/);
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
      const section = document.querySelector('#playground');
      return (
        section.textContent.includes('shared é') &&
        Math.abs(section.getBoundingClientRect().top) < 60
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
