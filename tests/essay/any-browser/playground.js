// What the playground must do in every browser.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import * as tasks from 'slicewise/tasks';
import { texts } from '../../support/essay.js';
import { pressAll } from '../../support/stepper.js';
import { outcome, outcomeOf, submit } from '../../support/workbench.js';

const SCOPE = '#playground';

/** `tab()` gives the open page. */
export function sandboxTests(tab) {
  const run = (code) => submit(tab(), SCOPE, 'Run', code);
  const barTitles = () =>
    tab().$$eval(`${SCOPE} .timeline-bar`, (bars) => bars.map((bar) => bar.title));

  test('every preset shows what its comments promise, and no event that it did not cause', async () => {
    const logs = {};
    for (const name of await texts(tab(), `${SCOPE} .choices button`)) {
      await pressAll(tab(), SCOPE, [name]);
      assert.equal((await outcome(tab(), SCOPE)).result, '');
      logs[name] = [...new Set((await outcomeOf(tab(), SCOPE, 'Run')).log)];
      assert.notDeepEqual(await barTitles(), []);
      assert.doesNotMatch((await barTitles()).join(), /message/, name);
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
  });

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
    const labels = await barTitles();
    assert.equal(labels.filter((label) => label.includes('message')).length, 1);
  });

  test('each kind of error shows its line, and the other tasks go on', async () => {
    const { log } = await run(`scheduleCallback(NormalPriority, () => missing());
      scheduleCallback(NormalPriority, () => { throw 'a text'; });
      scheduleCallback(LowPriority, () => log('still runs'));
      work(-1);`);
    assert.match(log[0], /^Line 4: TypeError: work\(ms\) takes a finite number of milliseconds/);
    assert.match(log[1], /^Line 1: ReferenceError: .*missing/);
    assert.deepEqual(log.slice(2), ['Line 2: Uncaught a text', 'still runs']);
    assert.deepEqual(await texts(tab(), `${SCOPE} .faulty-line`), ['work(-1);']);
  });

  test('an endless loop is stopped and explained, even if it catches errors', async () => {
    const { problem, log } = await run(`const spin = () => work(1);
      log('before');
      while (true) try { spin(); } catch {}`);
    assert.match(problem, /^Line 3: The code was stopped .* an endless loop freezes the tab/);
    assert.deepEqual(log, ['before']);
  });

  test('a rejection, a wrong import, an endless timer and an endless wait are named', async () => {
    assert.deepEqual((await run('\nPromise.reject(new Error("no"))')).log, ['Line 2: Error: no']);
    assert.deepEqual((await run('import { nope } from "slicewise/tasks"')).log, [
      "Line 1: SyntaxError: 'slicewise/tasks' does not export nope",
    ]);
    assert.match((await run('setInterval(() => {}, 0)')).problem, /a timer that is never cleared/);
    assert.match((await run('await new Promise(() => {})')).problem, /still awaits a promise/);
  });

  test('every way to ask for the date gives the virtual time', async () => {
    const { log } = await run(`class Stamp extends Date {}
      const start = new Date();
      work(86_400_000);
      log(new Date() - start, new Stamp() - start, Date.now() - start, Date() === String(new Date(Date.now())));
      log(+new Date(7), +new Date(undefined), start instanceof Date, new Stamp() instanceof Stamp);`);
    assert.deepEqual(log, ['86400000 86400000 86400000 true', '7 NaN true true']);
  });

  for (const call of ['scheduleCallback(NormalPriority, log)', 'run(log)', 'setTimeout(log)']) {
    test(`an endless loop of ${call} is stopped at its line`, async () => {
      const { problem } = await run(`log('before');\nwhile (true) ${call};`);
      assert.match(problem, /^Line 2: .* after queueing 250,000 tasks and timers.* never end\?/);
    });
  }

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
