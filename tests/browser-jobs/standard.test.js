// `slicewise/standard` on the browser's scheduler, and with that deleted, against Chromium's own.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { buildSync } from 'esbuild';
import { install } from 'slicewise/standard';
import { root } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';
import { makePrograms, runPrograms } from '../support/posting-programs.js';

const contents = `
  import * as standard from 'slicewise/standard';
  import * as tasks from 'slicewise/tasks';
  Object.assign(globalThis, { standard, tasks });`;
const [bundle] = buildSync({
  stdin: { contents, resolveDir: root },
  bundle: true,
  write: false,
}).outputFiles;

// Scripts that run before the package loads.
const deleting = (names) => names.map((name) => `delete globalThis.${name};`).join('');
const WITHOUT_SCHEDULER = deleting([
  'scheduler',
  'WorkerGlobalScope?.prototype.scheduler',
  'Scheduler',
  'TaskController',
  'TaskSignal',
  'TaskPriorityChangeEvent',
]);
const WITHOUT_API =
  WITHOUT_SCHEDULER + deleting(['requestIdleCallback', 'cancelIdleCallback', 'IdleDeadline']);
const WITHOUT_YIELD = deleting(['Scheduler.prototype.yield']);
const POLYFILL = readFileSync(
  join(root, 'node_modules/scheduler-polyfill/dist/scheduler-polyfill.js'),
);
/** The clock moves only when the test adds to `time`. */
const ON_TEST_CLOCK = 'globalThis.time = 1000; performance.now = () => time;';

const REPLACE = 'standard.install({ replace: true });';
const running = (programs) => `(${runPrograms})(${JSON.stringify(programs)})`;

const browsers = {};
before(async () => {
  for (const name of ['chromium', 'firefox']) browsers[name] = await launch(name);
});
after(() => Promise.all(Object.values(browsers).map((browser) => browser.close())));

async function inFreshPage(name, prelude, work, ...args) {
  const page = await openPage(browsers[name]);
  await page.addScriptTag({ content: `${prelude}\n;${bundle.text}` });
  const result = await page.evaluate(work, ...args);
  assert.deepEqual(page.problems, []);
  await page.close();
  return result;
}

const inChromium = (...args) => inFreshPage('chromium', ...args);

function inWorker(name, prelude, expression) {
  const source = `${prelude}${bundle.text};${REPLACE}${expression}.then((each) => postMessage(each), reportError);`;
  function start(source) {
    const worker = new Worker(URL.createObjectURL(new Blob([source])));
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
    });
  }
  return inFreshPage(name, '', start, source);
}

function assertSameLogs(logs, expected) {
  assert.ok(expected.flat().length > 10 * expected.length);
  for (const [index, log] of expected.entries()) assert.deepEqual(logs[index], log);
}

for (const name of ['chromium', 'firefox']) {
  describe(`on the scheduler of ${name}`, () => {
    const replaced = (work, ...args) =>
      inFreshPage(name, ON_TEST_CLOCK, `${REPLACE}(${work})(...${JSON.stringify(args)})`);

    test('random programs that inherit across awaits keep their logs, also in a worker', async () => {
      const script = running(makePrograms(100, { needsBrowser: true }));
      const expected = await inFreshPage(name, '', script);
      assertSameLogs(await inFreshPage(name, ON_TEST_CLOCK, REPLACE + script), expected);
      assertSameLogs(await inWorker(name, ON_TEST_CLOCK, script), expected);
    });

    test('install changes nothing, and with `replace` only `yield`', async () => {
      const changes = await inFreshPage(name, '', async () => {
        const { install, default: _, ...exported } = standard;
        const read = () => ({
          ...Object.fromEntries(Object.keys(exported).map((key) => [key, globalThis[key]])),
          postTask: scheduler.postTask,
          yield: scheduler.yield,
        });
        const before = read();
        const changed = () => Object.keys(before).filter((key) => read()[key] !== before[key]);
        install();
        const plain = changed();
        install({ replace: true });
        install({ replace: true });
        const deadline = await new Promise((resolve) => standard.requestIdleCallback(resolve));
        const areBrowsers = [
          deadline instanceof IdleDeadline,
          exported.TaskController === TaskController,
        ];
        return [plain, changed(), areBrowsers];
      });
      assert.deepEqual(changes, [[], ['yield'], [true, true]]);
    });

    test('a loop on yield lets an urgent job in after each slice of work', async () => {
      const longestWaits = await replaced(async () => {
        const ways = [
          () => scheduler.yield(),
          async () => await scheduler.yield(await null),
          () => Promise.all([scheduler.yield(), scheduler.yield()]),
        ];
        const longest = [];
        for (const priority of ['user-blocking', 'user-visible', 'background']) {
          for (const pause of ways) {
            const waits = [];
            async function loop() {
              for (let count = 0; count < 40; count++) {
                const asked = time++;
                waits.push(tasks.run(() => time - asked, { priority: 'user-blocking' }));
                await pause();
              }
            }
            await scheduler.postTask(loop, { priority });
            longest.push(Math.max(...(await Promise.all(waits))));
          }
        }
        return longest;
      });
      assert.ok(Math.max(...longestWaits) <= 6, `${longestWaits} ms`);
    });

    test('neither waiting nor the work of other tasks costs a continuation its place', async () => {
      const log = await replaced(async () => {
        const log = [];
        async function work(name) {
          await scheduler.yield();
          await new Promise((resolve) => setTimeout(resolve, 20));
          time += 100;
          const other = scheduler.postTask(() => log.push('other'));
          await scheduler.yield();
          log.push(name);
          await other;
        }
        await scheduler.postTask(() => work('waited'));
        async function short(index) {
          time += 3;
          await scheduler.yield();
          log.push(index);
        }
        await Promise.all(
          [0, 1, 2, 3].map((index) => scheduler.postTask(() => short(log.push('task') && index))),
        );
        return log.join(' ');
      });
      assert.equal(log, 'waited other task 0 task 1 task 2 task 3');
    });

    test('short continuations of a timer go ahead of the next timer', async () => {
      const yieldsBefore = await replaced(async () => {
        let yields = 0;
        setTimeout(async () => {
          for (; yields < 4; yields++, time++) await scheduler.yield();
        });
        return new Promise((resolve) => setTimeout(() => resolve(yields)));
      });
      assert.equal(yieldsBefore, 4);
    });

    test('the priority and the signal outlast other awaits and a pass through the queue', async () => {
      const log = await replaced(async () => {
        const log = [];
        const controller = new TaskController({ priority: 'user-blocking' });
        async function workForASlice() {
          await new Promise((resolve) => setTimeout(resolve));
          await scheduler.yield();
          time += 5;
          tasks.run(() => log.push('job'), { priority: 'user-blocking' });
          await scheduler.yield();
        }
        async function work() {
          await workForASlice();
          scheduler.postTask(() => log.push('task'), { priority: 'user-blocking' });
          await scheduler.yield();
          log.push('continuation');
          await scheduler.yield();
          time += 5;
          tasks.run(() => controller.abort('stop'), { priority: 'user-blocking' });
          await scheduler.yield();
        }
        await scheduler.postTask(work, { signal: controller.signal }).catch((why) => log.push(why));
        return log;
      });
      assert.deepEqual(log, ['job', 'continuation', 'task', 'stop']);
    });

    test("yield takes a job's priority and signal, and a task's signal after yieldIfNeeded", async () => {
      const log = await replaced(async () => {
        const log = [];
        const ofJob = new tasks.JobController({ priority: 'user-blocking' });
        async function job() {
          const plain = tasks.run(() => log.push('plain job'));
          await scheduler.yield();
          log.push('urgent job');
          ofJob.abort('job stopped');
          await scheduler.yield().catch((reason) => log.push(reason));
          await plain;
        }
        await tasks.run(job, { signal: ofJob.signal }).catch(() => {});
        await tasks.whenIdle();

        const ofTask = new TaskController();
        async function task() {
          await tasks.yieldIfNeeded();
          ofTask.abort('task stopped');
          const unrelated = tasks.run(() => scheduler.yield());
          await scheduler.yield().catch((reason) => log.push(reason));
          await unrelated;
          log.push('its job went on');
        }
        await new Promise((resolve) => {
          scheduler.postTask(() => resolve(task()), { signal: ofTask.signal }).catch(() => {});
        });
        return log;
      });
      assert.deepEqual(log, [
        'urgent job',
        'job stopped',
        'plain job',
        'task stopped',
        'its job went on',
      ]);
    });

    test('a JobController steers and stops posted tasks, and tells of each change once', async () => {
      const { log, events } = await replaced(async () => {
        const [log, events, posted] = [[], [], []];
        for (const priority of ['idle', 'low', 3, 'immediate']) {
          const controller = new tasks.JobController({ priority: 'background' });
          const { signal } = controller;
          const note = (event) => events.push(`${event.previousPriority} to ${signal.priority}`);
          signal.addEventListener('prioritychange', note, { capture: true });
          signal.onprioritychange = note;
          const follower = TaskSignal.any([], { priority: signal });
          const task = () => log.push(`${priority}: ${follower.priority}`);
          posted.push(scheduler.postTask(task, { signal }).catch((reason) => log.push(reason)));
          controller.setPriority(priority);
          if (priority === 'low') controller.abort('stop');
        }
        await Promise.all(posted);
        return { log, events };
      });
      assert.deepEqual(log, [
        'stop',
        'immediate: user-blocking',
        '3: user-visible',
        'idle: background',
      ]);
      const twice = (to) => Array(2).fill(`background to ${to}`);
      assert.deepEqual(events, ['idle', 'low', 3, 'immediate'].flatMap(twice));
    });

    test("in a worker, an idle callback runs after the browser's background tasks", async () => {
      async function work() {
        const log = [];
        const idle = new Promise((resolve) => requestIdleCallback(() => resolve(log.push('idle'))));
        cancelIdleCallback(requestIdleCallback(() => log.push('cancelled')));
        for (const index of [1, 2, 3])
          scheduler.postTask(() => log.push(index), { priority: 'background' });
        await idle;
        await new Promise((resolve) => requestIdleCallback(resolve));
        return log;
      }
      assert.deepEqual(await inWorker(name, '', `(${work})()`), [1, 2, 3, 'idle']);
    });
  });
}

test("in Chromium, a 'user-blocking' task goes ahead of 40 timers that are due", async () => {
  const timersBefore = await inChromium('', () => {
    standard.install({ replace: true });
    let fired = 0;
    for (let count = 0; count < 40; count++) setTimeout(() => fired++);
    return scheduler.postTask(() => fired, { priority: 'user-blocking' });
  });
  assert.equal(timersBefore, 0);
});

test('the exported postTask hands the browser the very function, which profiles then name', async () => {
  const spy = 'Scheduler.prototype.postTask = (callback) => callback;';
  const isSame = await inChromium(
    spy,
    () => standard.scheduler.postTask(Math.random) === Math.random,
  );
  assert.equal(isSame, true);
});

test('a JobController that has steered a posted task is collected', async () => {
  const page = await openPage(browsers.chromium);
  await page.addScriptTag({ content: bundle.text });
  await page.evaluate(async () => {
    const controller = new tasks.JobController();
    globalThis.reference = new WeakRef(controller.signal);
    const task = standard.scheduler.postTask(standard.scheduler.yield, controller);
    controller.setPriority('low');
    await task;
  });
  await (await page.createCDPSession()).send('HeapProfiler.collectGarbage');
  assert.equal(await page.evaluate(() => reference.deref() === undefined), true);
  await page.close();
});

describe('our own scheduler', () => {
  const programs = makePrograms(100);
  const script = running(programs);
  let expected;
  before(async () => {
    expected = await inChromium('', script);
  });

  test("random programs give Chromium's logs in a page", async () => {
    for (const prelude of [WITHOUT_API, WITHOUT_YIELD, `${WITHOUT_API}${POLYFILL}`]) {
      assertSameLogs(await inChromium(prelude, REPLACE + script), expected);
    }
  });

  test("random programs give Chromium's logs in a worker", async () => {
    assertSameLogs(await inWorker('chromium', WITHOUT_API, script), expected);
  });

  test("random programs give Chromium's logs in Node", async () => {
    install();
    assertSameLogs(await runPrograms(programs), expected);
  });

  test('odd arguments are taken or refused as Chromium does', async () => {
    async function outcomes() {
      const post = (options) => () => scheduler.postTask((...args) => args.length, options);
      const calls = [
        ...[null, 1, { other: 1 }, { priority: 'idle' }, { priority: null }].map(post),
        ...[{}, AbortSignal.abort()].map((signal) => post({ signal })),
        ...['1', 0.5, -0.5, -1, NaN, Infinity, null, 'soon'].map((delay) => post({ delay })),
        () => scheduler.postTask('text'),
        () => new TaskController({ priority: 'low' }),
        () => new TaskController(null).signal.priority,
        () => new TaskController().setPriority(),
        () => new TaskSignal(),
        () => [TaskSignal, AbortSignal].map((type) => new TaskController().signal instanceof type),
        () => TaskSignal.any(new Set([AbortSignal.abort(1)])).reason,
        () => TaskSignal.any([], { priority: new AbortController().signal }),
        () => new TaskPriorityChangeEvent('a', { previousPriority: 'background' }).previousPriority,
        () => new TaskPriorityChangeEvent('a', {}),
        () => requestIdleCallback(),
        () => cancelIdleCallback(0),
        () =>
          new Promise((resolve) => {
            const controller = new TaskController();
            controller.signal.onprioritychange = (event) =>
              resolve(Promise.try(() => event instanceof TaskPriorityChangeEvent && change()));
            const change = () => controller.setPriority('background');
            change();
          }),
      ];
      standard.install();
      return Promise.all(calls.map((call) => Promise.try(call).catch((error) => error.name)));
    }
    assert.deepEqual(await inChromium(WITHOUT_API, outcomes), await inChromium('', outcomes));
  });

  test("where only `yield` is missing, install adds it, and background work waits for the browser's", async () => {
    const seen = await inChromium(WITHOUT_YIELD, async () => {
      const browsers = scheduler;
      standard.install();
      const isAdded = scheduler === browsers && scheduler.yield === standard.scheduler.yield;
      standard.install({ replace: true });
      const log = [];
      const work = Promise.all([
        tasks.run(() => log.push('job'), { priority: 'background' }),
        scheduler.postTask(() => log.push('task'), { priority: 'background' }),
      ]);
      for (let count = 0; count < 20; count++) await browsers.postTask(() => {});
      log.push("the page's other work");
      await work;
      return { isAdded, isReplaced: scheduler === standard.scheduler, log };
    });
    const log = ["the page's other work", 'job', 'task'];
    assert.deepEqual(seen, { isAdded: true, isReplaced: true, log });
  });

  test("where only the scheduler is missing, the browser's idle callbacks stay", async () => {
    const seen = await inChromium(WITHOUT_SCHEDULER, async () => {
      standard.install({ replace: true });
      const deadline = await scheduler.postTask(
        () => new Promise((resolve) => requestIdleCallback(resolve)),
      );
      return deadline instanceof IdleDeadline;
    });
    assert.equal(seen, true);
  });

  test("background work runs beside a polyfill's scheduler that uses our idle callbacks", async () => {
    const seen = await inChromium(`${WITHOUT_API}${POLYFILL}`, () => {
      standard.install();
      const options = { priority: 'background' };
      return Promise.all([
        standard.scheduler.postTask(() => 'ours', options),
        scheduler.postTask(() => "the polyfill's", options),
        tasks.run(() => standard.scheduler.yield().then(() => 'job'), options),
      ]);
    });
    assert.deepEqual(seen, ['ours', "the polyfill's", 'job']);
  });

  test('install does not take an element with that id for the scheduler', async () => {
    const seen = await inChromium(WITHOUT_API, () => {
      document.body.innerHTML = '<div id="scheduler"></div>';
      const before = scheduler.tagName;
      standard.install();
      return scheduler.postTask(() => before);
    });
    assert.equal(seen, 'DIV');
  });

  test('an idle callback that requests itself asks for no frames', async () => {
    const countFrames = 'globalThis.asked = 0; requestAnimationFrame = () => asked++;';
    const asked = await inChromium(WITHOUT_API + countFrames, async () => {
      for (let count = 0; count < 5; count++) {
        await new Promise((resolve) => standard.requestIdleCallback(resolve, { timeout: 1e6 }));
      }
      return asked;
    });
    assert.equal(asked, 0);
  });

  test('an endless background job starves neither an idle callback nor a timer', async () => {
    const didTimeout = await inChromium(WITHOUT_API, async () => {
      standard.install();
      const controller = new TaskController({ priority: 'background' });
      function* endless() {
        for (;;) yield;
      }
      const job = tasks.run(endless, { signal: controller.signal });
      await new Promise((resolve) => setTimeout(resolve, 20));
      const deadline = await new Promise((resolve) => requestIdleCallback(resolve));
      controller.abort();
      await job.catch(() => {});
      return deadline.didTimeout;
    });
    assert.equal(didTimeout, false);
  });
});
