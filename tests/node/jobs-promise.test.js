// The one promise, on random programs: however jobs are started, nested, awaited and aborted, the
// host never waits longer than a slice and one step of the user's own work.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { drain, host, microtasks, tasks, turn } from '../support/virtual-page.js';

const { filter, forEach, forEachRange, JobController, latest, map, run, sort, yieldIfNeeded } =
  tasks;

const SLICE = 5;
/** Every piece of work takes this long. A loop's first batch is one item, and slow ones stay so. */
const STEP = 2;
const PRIORITIES = ['immediate', 'user-blocking', 'normal', 'low', 'idle', 'background'];

const range = (length) => Array.from({ length }, (_, index) => index);
const ignoreAbort = (error) => assert.equal(error.name, 'AbortError', error);

/**
 * Each way starts a job that calls `step` some `count` times. A step works first and may then
 * return the promise of other jobs, so no work follows the `await` of a job.
 */
const WAYS = {
  function: (step, _, options) => run(step, options),
  generator: (step, count, options) =>
    run(function* () {
      for (const _ of range(count)) yield step();
    }, options),
  asyncGenerator: (step, count, options) =>
    run(async function* () {
      for (const _ of range(count)) yield step();
    }, options),
  cleanup: (step, count, options) =>
    run(function* () {
      try {
        yield* range(count);
      } finally {
        for (const _ of range(count)) {
          yield;
          step();
        }
      }
    }, options),
  forEach: (step, count, options) => forEach(range(count), step, options),
  map: (step, count, options) => map(new Set(range(count)), step, options),
  filter: (step, count, options) => filter(ReadableStream.from(range(count)), step, options),
  forEachRange: (step, count, options) => forEachRange(count, step, options),
  generatorVisitor: (step, count, options) =>
    forEach(
      range(count),
      function* () {
        yield step();
        return step();
      },
      options,
    ),
  sort(step, count, options) {
    function compare(a, b) {
      step();
      return b - a;
    }
    return sort(range(count), compare, options);
  },
  async asyncLoop(step, count, { priority, signal }) {
    for (const _ of range(count)) {
      await yieldIfNeeded({ priority, signal });
      await step();
    }
  },
  crowd: (step, count, { priority, signal }) =>
    Promise.all(range(count).map(() => yieldIfNeeded({ priority, signal }).then(step))),
  latest(step, count, options) {
    const search = latest((signal) => forEach(range(count), step, { ...options, signal }));
    return Promise.all([search(), search()]);
  },
};

const CONTROLLERS = 3;
const controllerIndex = fc.nat(CONTROLLERS - 1);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const rarely = (arbitrary) => fc.oneof({ arbitrary: fc.constant(), weight: 4 }, arbitrary);
const command = fc.record({
  controller: controllerIndex,
  to: maybe(fc.constantFrom(...PRIORITIES)),
});

const jobOf = (depth) =>
  fc.record({
    way: fc.constantFrom(...Object.keys(WAYS)),
    count: fc.integer({ min: 1, max: depth === 0 ? 9 : 4 }),
    priority: maybe(fc.constantFrom(...PRIORITIES)),
    delay: rarely(fc.integer({ min: 1, max: 30 })),
    controller: maybe(controllerIndex),
    reportsProgress: fc.boolean(),
    command: rarely(command),
    awaitsChildren: fc.boolean(),
    children: depth === 0 ? fc.constant([]) : fc.array(jobOf(depth - 1), { maxLength: 2 }),
  });

const programs = fc.record({
  jobs: fc.array(jobOf(2), { minLength: 1, maxLength: 4 }),
  betweenTurns: fc.array(maybe(command), { maxLength: 12 }),
});

/** Runs a program, and returns how long each turn blocked the host. */
async function execute({ jobs, betweenTurns }) {
  const controllers = range(CONTROLLERS).map(() => new JobController());
  const tally = { unsettled: 0, errors: [] };
  function obey({ controller, to }) {
    if (to) controllers[controller].setPriority(to);
    else controllers[controller].abort();
  }
  function start(job) {
    function step() {
      host.spend(STEP);
      if (job.command) obey(job.command);
      const children = job.children.map(start);
      return job.awaitsChildren && children.length > 0 ? Promise.all(children) : undefined;
    }
    const options = {
      priority: job.priority,
      delay: job.delay,
      signal: controllers[job.controller]?.signal,
      onProgress: job.reportsProgress ? () => host.spend(STEP) : undefined,
    };
    tally.unsettled++;
    return WAYS[job.way](step, job.count, options)
      .catch(ignoreAbort)
      .catch((error) => tally.errors.push(error))
      .finally(() => tally.unsettled--);
  }

  const turns = [];
  /** A turn of the host's own, such as an event, which has whatever is left of the last slice. */
  async function timed(action) {
    const before = host.time;
    await action();
    await microtasks();
    turns.push(host.time - before);
  }
  await timed(() => jobs.forEach(start));
  for (const between of betweenTurns) {
    if (host.slices.length > 0) await timed(turn);
    if (between) await timed(() => obey(between));
  }
  turns.push(...(await drain()));
  assert.deepEqual(tally, { unsettled: 0, errors: [] });
  return turns;
}

test('no mix of jobs keeps the host waiting for more than a slice and a step', async () => {
  let fullSlices = 0;
  const holds = fc.asyncProperty(programs, async (program) => {
    host.time += 100;
    const turns = await execute(program);
    fullSlices += turns.filter((length) => length >= SLICE).length;
    assert.ok(Math.max(...turns) <= SLICE + STEP, `${turns}`);
  });
  await fc.assert(holds, { seed: 2611, numRuns: 300 });
  assert.ok(fullSlices > 1000, 'The programs were too short to show anything');
});
