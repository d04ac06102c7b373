// Jobs in the combinations that real programs make, with default settings.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drain, host, scheduler, tasks, turn, watch } from '../support/virtual-page.js';

const { filter, forEach, forEachRange, map, run, sort, yieldIfNeeded } = tasks;
const PRIORITIES = ['immediate', 'user-blocking', 'normal', 'low', 'idle'];

const work = (milliseconds) => host.spend(milliseconds);
const tiny = () => work(0.01);
const range = (length) => Array.from({ length }, (_, index) => index);

async function longestFreeze(promise) {
  const outcome = watch(promise);
  const turns = await drain();
  assert.ok('value' in outcome, `It did not resolve: ${outcome.error}`);
  return Math.max(...turns);
}

/** Jobs that never end, in each style. */
const ENDLESS = {
  generator: (options) =>
    run(function* () {
      for (;;) yield work(0.1);
    }, options),
  loop: (options) => forEachRange(2 ** 40, (start, end) => work(0.1 * (end - start)), options),
  'async function': (options) =>
    run(async () => {
      for (;;) {
        await yieldIfNeeded(options);
        work(0.1);
      }
    }, options),
};

/** How long `program` takes beside endless jobs, which have each had a turn. */
async function timeBeside(startEndless, priority, program, count = 1) {
  const controller = new AbortController();
  for (let job = 0; job < count; job++) {
    watch(startEndless({ priority, signal: controller.signal }));
  }
  for (let job = 0; job < 2 * count; job++) await turn();
  const start = host.time;
  const outcome = watch(program().then(() => host.time - start));
  while (!('value' in outcome || 'error' in outcome) && host.time - start < 60_000) await turn();
  controller.abort();
  assert.ok('value' in outcome, `It did not resolve: ${outcome.error}`);
  return outcome.value;
}

const CROWDS = {
  'in one job': (visit) => run(() => Promise.all(range(2000).map(visit))),
  'outside any job': (visit) => Promise.all(range(2000).map(visit)),
  'in a job each': (visit) => Promise.all(range(2000).map(() => run(visit))),
};

for (const [where, start] of Object.entries(CROWDS)) {
  test(`2,000 callers of yieldIfNeeded ${where} go through one at a time`, async () => {
    let done = 0;
    const crowd = start(async () => {
      await yieldIfNeeded();
      work(1);
      done++;
    });
    assert.ok((await longestFreeze(crowd)) <= 6);
    assert.equal(done, 2000);
  });
}

for (const priority of PRIORITIES) {
  test(`10,000 short jobs of priority ${priority} run in order and in slices, also when overdue`, async () => {
    const order = [];
    const jobs = range(10_000).map((index) =>
      run(
        () => {
          work(1);
          order.push(index);
        },
        { priority },
      ),
    );
    assert.equal(await longestFreeze(Promise.all(jobs)), 5);
    assert.deepEqual(order, range(10_000));
  });
}

for (const loop of [forEach, map, filter]) {
  test(`${loop.name}: 600 slow items among 100,000 free ones freeze the host for one batch`, async () => {
    const visit = (item) => work(item >= 50_000 && item < 50_600 ? 1 : 0);
    assert.ok((await longestFreeze(loop(range(100_000), visit))) <= 5 + 32);
    assert.equal(await longestFreeze(loop(range(100_000), visit, { maxBatch: 1 })), 5);
  });
}

for (const [style, startEndless] of Object.entries(ENDLESS)) {
  test(`300 awaited urgent jobs do not wait for an endless idle ${style}`, async () => {
    const time = await timeBeside(startEndless, 'idle', async () => {
      for (let job = 0; job < 300; job++) await run(tiny, { priority: 'user-blocking' });
    });
    assert.ok(time < 30, `${time} ms`);
  });

  test(`1,000 nested loops do not each wait for an endless ${style} of their priority`, async () => {
    const rows = range(1000).map((item) => [item]);
    const time = await timeBeside(startEndless, 'normal', () =>
      forEach(rows, (row) => forEach(row, tiny)),
    );
    assert.ok(time < 100, `${time} ms`);
  });

  test(`awaited sorts and maps do not each wait for an endless ${style}`, async () => {
    const time = await timeBeside(startEndless, 'normal', async () => {
      for (let round = 0; round < 200; round++) await map(await sort([2, 1]), tiny);
    });
    assert.ok(time < 100, `${time} ms`);
  });

  test(`a plain task does not queue behind 200 paused jobs, each an endless ${style}`, async () => {
    const plainTask = () =>
      new Promise((resolve) => {
        scheduler.unstable_scheduleCallback(scheduler.unstable_NormalPriority, () => resolve());
      });
    const time = await timeBeside(startEndless, 'normal', plainTask, 200);
    assert.ok(time < 15, `${time} ms`);
  });
}

test('long jobs of one priority share the thread equally, whatever their style', async () => {
  const controller = new AbortController();
  const { signal } = controller;
  const shares = [0, 0, 0];
  const workFor = (job) => {
    work(0.125);
    shares[job] += 0.125;
  };
  watch(forEach(range(100_000), () => workFor(0), { signal }));
  watch(
    run(
      function* () {
        for (;;) yield workFor(1);
      },
      { signal },
    ),
  );
  watch(
    run(async () => {
      for (;;) {
        await yieldIfNeeded({ signal });
        workFor(2);
      }
    }),
  );
  // Past the timeout of a paused job, so that ageing is part of it.
  for (const end = host.time + 9000; host.time < end; ) await turn();
  controller.abort();
  // A loop's last batch ends a little after the slice does.
  assert.ok(Math.max(...shares) / Math.min(...shares) <= 1.1, `${shares}`);
});

test('a job that awaits outside work does not hold whenIdle, and goes on later', async () => {
  let arrive;
  const outside = new Promise((resolve) => {
    arrive = resolve;
  });
  const job = watch(map([1, 2], (item) => outside.then(() => item * 2)));
  const idle = watch(tasks.whenIdle());
  await drain();
  assert.deepEqual([idle, job], [{ value: undefined }, {}]);
  arrive();
  await drain();
  assert.deepEqual(job, { value: [2, 4] });
});

const CHAINS = {
  'a loop that awaits a job for each item': (step, options) =>
    forEach(range(100_000), async () => void (await run(step)), options),
  async 'a function that awaits async jobs'(step, options) {
    for (;;) await run(async () => step(), options);
  },
  'two chains': (step, options) =>
    Promise.all([0, 1].map(() => forEach(range(100_000), () => run(step), options))),
};

for (const [style, startEndless] of Object.entries(ENDLESS)) {
  for (const [name, startChain] of Object.entries(CHAINS)) {
    test(`${name} and an endless ${style} each get a quarter of the thread`, async () => {
      for (const cost of [0.25, 4, 7]) {
        const controller = new AbortController();
        const options = { signal: controller.signal };
        let chained = 0;
        function step() {
          work(cost);
          chained += cost;
        }
        const start = host.time;
        watch(startEndless(options));
        watch(startChain(step, options));
        while (host.time - start < 200) await turn();
        controller.abort();
        const share = chained / (host.time - start);
        assert.ok(share >= 0.25 && share <= 0.75, `${share} with steps of ${cost} ms`);
        await drain();
      }
    });
  }
}
