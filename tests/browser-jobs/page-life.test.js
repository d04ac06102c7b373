// Real pages that are left, come back from the cache, or lie in an iframe off the screen.
import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { after, before, describe, test } from 'node:test';
import { buildSync } from 'esbuild';
import { root } from '../../js/tools/shell.js';
import { launch, PATIENCE_MS } from '../support/browser.js';

const contents = `
  import * as main from 'slicewise';
  import * as create from 'slicewise/create';
  import * as tasks from 'slicewise/tasks';
  import * as postTask from 'slicewise/unstable_post_task';
  const report = (value) => navigator.sendBeacon('/report?' + JSON.stringify(value));
  Object.assign(globalThis, { main, create, tasks, postTask, report });`;
const [{ text: bundle }] = buildSync({
  stdin: { contents, resolveDir: root },
  bundle: true,
  write: false,
}).outputFiles;

/** Each is the script of the page at its name. */
const PAGES = {
  away() {},

  back() {
    addEventListener('load', () => setTimeout(() => history.back(), 100));
  },

  /** Every kind of work lasts until the page has come back. */
  leaveAndReturn() {
    let isBack = false;
    addEventListener('pageshow', (event) => (isBack = event.persisted));
    function* job() {
      while (!isBack) yield;
    }
    const task = (scheduler) =>
      new Promise((resolve) => {
        const work = () => (isBack ? resolve() : work);
        scheduler.unstable_scheduleCallback(3, work);
      });
    const WORK = {
      job: () => tasks.run(job),
      'background job': () => tasks.run(job, { priority: 'background' }),
      task: () => task(main),
      'own scheduler': () => task(create.createScheduler()),
      'postTask entry': () => task(postTask),
    };
    WORK[decodeURIComponent(location.search.slice(1))]()
      .then(tasks.afterPaint)
      .then(() => report('went on'));
    addEventListener('load', () => setTimeout(() => location.assign('/back'), 100));
  },

  beacons() {
    tasks.run(function* () {
      for (;;) yield;
    });
    const sent = [];
    const link = Object.assign(document.createElement('a'), { href: '/away' });
    link.onclick = () => {
      tasks.run(() => sent.push('idle'), { priority: 'idle' });
      tasks.run(() => sent.push('delayed'), { delay: 60_000 });
      main.unstable_scheduleCallback(5, () => void sent.push('plain'));
      tasks.run(() => report(sent), { priority: location.search.slice(1) });
    };
    addEventListener('load', () => setTimeout(() => link.click(), 100));
  },

  parent() {
    const frame = document.createElement('iframe');
    frame.src = `http://localhost:${location.port}/offScreen`;
    frame.style = 'position: absolute; top: 100000px';
    addEventListener('message', ({ data }) => (frame.style.top = data));
    document.documentElement.append(frame);
  },

  /** Timers never fire here, so the work ends only if no wait for a frame needs one. */
  async offScreen() {
    let frames = 0;
    requestAnimationFrame(function count() {
      frames++;
      requestAnimationFrame(count);
    });
    function* work(length) {
      for (const end = performance.now() + length; performance.now() < end; ) yield;
    }
    await tasks.run(work(100));
    await tasks.afterPaint();
    await tasks.run(function* () {
      parent.postMessage('0', '*');
      for (const enough = frames + 10; frames < enough; ) yield;
      parent.postMessage('100000px', '*');
      yield* work(500);
    });
    report('ended');
  },
};

const reports = new EventEmitter();
const server = createServer(({ url }, response) => {
  const { pathname, search } = new URL(url, 'http://localhost');
  const name = pathname.slice(1);
  if (name === 'report') reports.emit('report', JSON.parse(decodeURIComponent(search.slice(1))));
  const noTimers = name === 'offScreen' ? 'setTimeout = () => {};' : '';
  const script = name in PAGES ? `${noTimers}${bundle};({ ${PAGES[name]} }).${name}()` : '';
  response.writeHead(200, { 'content-type': 'text/html' }).end(`<script>${script}</script>`);
});
before(() => once(server.listen(0, '127.0.0.1'), 'listening'));
after(() => server.close().closeAllConnections());

for (const name of ['chromium', 'firefox']) {
  describe(name, () => {
    let browser;
    before(async () => {
      // Puppeteer's usual flags keep Chromium from slowing what is off the screen.
      const ignoreDefaultArgs = ['--disable-background-timer-throttling'];
      browser = await launch(name, [], { ignoreDefaultArgs });
    });
    after(() => browser?.close());

    async function reportOf(path) {
      const page = await browser.newPage();
      const reported = once(reports, 'report', { signal: AbortSignal.timeout(PATIENCE_MS) });
      const url = `http://127.0.0.1:${server.address().port}/${path}`;
      await page.evaluate((url) => void setTimeout(() => location.assign(url)), url);
      const [value] = await reported;
      await page.close();
      return value;
    }

    for (const work of ['job', 'background job', 'task', 'own scheduler', 'postTask entry']) {
      test(`${work}: it goes on after Back`, async () => {
        assert.equal(await reportOf(`leaveAndReturn?${work}`), 'went on');
      });
    }

    for (const priority of ['idle', 'background']) {
      test(`a click's '${priority}' job sends its beacon beside a long job`, async () => {
        assert.deepEqual(await reportOf(`beacons?${priority}`), ['idle']);
      });
    }

    test('an iframe from another origin waits for no timer while it is off the screen', async () => {
      assert.equal(await reportOf('parent'), 'ended');
    });
  });
}
