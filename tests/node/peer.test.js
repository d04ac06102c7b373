// The main entry and `scheduler` run the same programs, and must log the same things.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { freshLoad, globalsOf } from '../support/fresh-load.js';
import { virtualHost } from '../support/virtual-host.js';

const often = (arbitrary, weight) => ({ arbitrary, weight });
const action = (type, fields = {}) => fc.record({ type: fc.constant(type), ...fields });

const priority = fc.oneof(
  often(fc.integer({ min: 1, max: 5 }), 8),
  often(fc.constantFrom(0, 6, -1, 2.5, 2 ** 32 + 1, '2', NaN, undefined, null, 2n), 1),
);
const duration = fc.constantFrom(0, 0.25, 1, 2, 3, 5, 8, 100, 250, 4750, 5000, 10000);
const oddDelay = fc.constantFrom(-5, NaN, '10', null, undefined, 1e-300, 2 ** 31 + 5, [7]);
const options = fc.oneof(
  often(fc.constant(undefined), 5),
  often(fc.record({ delay: duration }), 4),
  often(fc.record({ delay: oddDelay }), 1),
  often(fc.constantFrom(null, 10, 'delay', {}, { timeout: 1 }), 1),
);
const target = fc.nat(40);

const { step } = fc.letrec((tie) => {
  const steps = fc.array(tie('step'), { maxLength: 3 });
  const nested = { depthIdentifier: 'program', maxDepth: 4 };
  return {
    work: fc.record({
      steps,
      ending: fc.oneof(
        nested,
        often(fc.constant('return'), 5),
        often(fc.constantFrom('throw', 'return a value'), 1),
        often(tie('work'), 2),
      ),
    }),
    step: fc.oneof(
      nested,
      often(action('spend', { duration }), 5),
      often(action('schedule', { priority, options, work: tie('work') }), 8),
      action('schedule no function', { priority, options, callback: fc.constantFrom(null, 7) }),
      action('burst', { count: fc.integer({ min: 30, max: 150 }), keep: fc.nat(9), options }),
      often(action('cancel', { target }), 2),
      action('cancel self'),
      action('clear', { target }),
      action('replace', { target, work: tie('work') }),
      action('paint'),
      action('frame rate', { fps: fc.constantFrom(0, 1, 60, 125, 126, -1, NaN, '100', undefined) }),
      action('with priority', { priority, steps }),
      action('next', { steps }),
      action('wrap', { steps }),
    ),
  };
});

const program = fc.array(
  fc.oneof(often(step, 4), action('wait', { duration }), action('one slice')),
  { maxLength: 25, size: 'max' },
);

/** Runs a program on a package, and returns all that a user could have observed. */
function observe(specifier, steps) {
  const host = virtualHost();
  const log = [];
  const s = freshLoad(specifier, {
    ...globalsOf(host),
    process: { env: { NODE_ENV: 'production' } },
    console: { error: () => log.push('console.error') },
  });
  const tasks = [];
  const wrapped = [];
  let running;
  let lastSlice;
  let callbacksRun = 0;

  const fields = (task) => ({ ...task, callback: typeof task.callback });
  const pick = (index) => tasks[index % tasks.length];

  function callbackFor({ steps, ending }, taskOf) {
    return (...args) => {
      if (lastSlice !== host.slicesRun) log.push('slice');
      lastSlice = host.slicesRun;
      callbacksRun++;
      running = taskOf();
      log.push({ run: fields(running), args, at: host.time });
      perform(steps);
      wrapped.pop()?.();
      log.push({ shouldYield: s.unstable_shouldYield(), others: tasks.slice(-4).map(fields) });
      running = undefined;
      if (ending === 'throw') throw new Error(`task ${taskOf().id}`);
      if (ending === 'return a value') return { not: 'a function' };
      return ending === 'return' ? undefined : callbackFor(ending, taskOf);
    };
  }

  function schedule(level, work, settings) {
    const callback = callbackFor(work, () => task);
    const task = s.unstable_scheduleCallback(level, callback, settings);
    tasks.push(task);
    return task;
  }

  function hostStep(limit) {
    try {
      return host.step(Math.max(limit, host.time));
    } catch (error) {
      log.push({ reachedHost: error.message });
      return true;
    }
  }

  const actions = {
    spend: (a) => host.spend(a.duration),
    schedule: (a) => schedule(a.priority, a.work, a.options),
    'schedule no function': (a) => s.unstable_scheduleCallback(a.priority, a.callback, a.options),
    burst({ count, keep, options }) {
      for (let i = 0; i < count; i++) {
        const task = schedule(1 + (i % 5), { steps: [], ending: 'return' }, options);
        if (i % 11 > keep) s.unstable_cancelCallback(task);
      }
    },
    cancel: (a) => pick(a.target) && s.unstable_cancelCallback(pick(a.target)),
    'cancel self': () => running && s.unstable_cancelCallback(running),
    clear: (a) => Object.assign(pick(a.target) ?? {}, { callback: null }),
    replace(a) {
      const task = pick(a.target);
      if (task?.callback) task.callback = callbackFor(a.work, () => task);
    },
    paint: () => s.unstable_requestPaint(),
    'frame rate': (a) => s.unstable_forceFrameRate(a.fps),
    'with priority': (a) => s.unstable_runWithPriority(a.priority, () => perform(a.steps)),
    next: (a) => s.unstable_next(() => perform(a.steps)),
    wrap: (a) => wrapped.push(s.unstable_wrapCallback(() => perform(a.steps))),
    wait({ duration }) {
      const limit = host.time + duration;
      while (hostStep(limit));
      host.time = Math.max(host.time, limit);
    },
    'one slice'() {
      const before = callbacksRun;
      while (callbacksRun === before && hostStep(host.time));
    },
  };

  function perform(list) {
    for (const a of list) {
      actions[a.type](a);
      log.push({ after: a.type, priority: s.unstable_getCurrentPriorityLevel() });
    }
  }

  perform(steps);
  while (hostStep(Infinity));
  log.push(tasks.map(fields));
  return { log, callbacksRun };
}

test('random programs do on Slicewise what they do on scheduler', (t) => {
  let callbacks = 0;
  fc.assert(
    fc.property(program, (steps) => {
      const expected = observe('scheduler', steps);
      assert.deepEqual(observe('slicewise', steps), expected);
      callbacks += expected.callbacksRun;
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 600) },
  );
  assert.ok(callbacks > 1000, 'the programs did next to nothing');
  t.diagnostic(`${callbacks} callbacks compared`);
});

test('the main entry has exactly the exports of scheduler, by require and by import', async () => {
  const describe = (exports) =>
    Object.entries(exports)
      .map(([name, value]) => [name, typeof value === 'function' ? value.length : value])
      .sort();
  const expected = describe((await import('scheduler')).default);
  const { default: required, ...imported } = await import('slicewise');
  assert.deepEqual(describe(required), expected);
  assert.deepEqual(describe(imported), expected);
  assert.deepEqual(imported, { ...required });
});
