// Random programs run on our mock and on the peer's, and must leave the same record.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { compileFunction } from 'node:vm';
import fc from 'fast-check';
import ours from 'slicewise/unstable_mock';

const RUNS = Number(process.env.RUNS ?? 1500);

// The peer's reset() keeps its queues, so each program gets a fresh copy.
const peerFile = createRequire(import.meta.url).resolve(
  'scheduler/cjs/scheduler-unstable_mock.production.js',
);
const loadPeer = compileFunction(`${readFileSync(peerFile)}\nreturn exports;`, ['exports']);

const priority = fc.constantFrom(1, 2, 2, 3, 3, 3, 4, 5, 0, '2');
const duration = fc.constantFrom(0, 0.5, 1, 10, 250, 4750, 5000, 10000);
const action = (name, ...args) => fc.tuple(fc.constant(name), ...args);
const often = (weight, arbitrary) => ({ weight, arbitrary });

const { anywhere } = fc.letrec((tie) => ({
  // A task's parts: the first is its callback, and each returns the next as its continuation.
  parts: fc.array(fc.array(tie('inTask'), { maxLength: 4 }), { minLength: 1, maxLength: 3 }),
  inTask: fc.oneof(
    often(12, action('log')),
    often(12, tie('anywhere')),
    often(1, action('throw')),
    often(1, action('flush', fc.constant('flushExpired'))),
  ),
  anywhere: fc.oneof(
    { maxDepth: 2 },
    often(2, action('shouldYield')),
    often(6, action('schedule', priority, fc.oneof(fc.constant(0), duration), tie('parts'))),
    often(1, action('cancel', fc.nat())),
    often(1, action('clearCallback', fc.nat())),
    often(2, action('advanceTime', duration)),
    often(2, action('requestPaint')),
    often(1, action('clearLog')),
    often(1, action('mutedLog')),
    often(1, action('withPriority', priority)),
  ),
}));
const flushName = fc.constantFrom(
  'flushAll',
  'flushAllWithoutAsserting',
  'flushExpired',
  'flushNumberOfYields',
  'flushUntilNextPaint',
);
const program = fc.array(
  fc.oneof(
    often(3, anywhere),
    often(1, action('flush', flushName, fc.integer({ min: -1, max: 5 }))),
  ),
  { minLength: 5, maxLength: 30, size: 'max' },
);

/** Carries out actions on a mock, and records all that they can see. */
function driver(mock) {
  const tasks = [];
  const record = [];

  function callbackFor(index, [part, ...rest]) {
    return (overdue) => {
      const { id, ...fields } = tasks[index];
      const level = mock.unstable_getCurrentPriorityLevel();
      record.push({ ...fields, id: id - tasks[0].id, overdue, level, time: mock.unstable_now() });
      part.forEach(perform);
      return rest.length > 0 ? callbackFor(index, rest) : undefined;
    };
  }

  const actions = {
    schedule(level, delay, parts) {
      tasks.push(
        mock.unstable_scheduleCallback(level, callbackFor(tasks.length, parts), { delay }),
      );
    },
    cancel: (n) => void (tasks.length && mock.unstable_cancelCallback(tasks[n % tasks.length])),
    clearCallback(n) {
      if (tasks.length > 0) tasks[n % tasks.length].callback = null;
    },
    log: () => mock.log(record.length),
    mutedLog() {
      mock.unstable_setDisableYieldValue(true);
      mock.log('muted');
      mock.unstable_advanceTime(1);
      mock.unstable_setDisableYieldValue(false);
    },
    clearLog: mock.unstable_clearLog,
    advanceTime: mock.unstable_advanceTime,
    shouldYield: mock.unstable_shouldYield,
    requestPaint: mock.unstable_requestPaint,
    withPriority: (level) =>
      mock.unstable_runWithPriority(level, () => [
        mock.unstable_next(mock.unstable_getCurrentPriorityLevel),
        mock.unstable_wrapCallback(mock.unstable_getCurrentPriorityLevel)(),
      ]),
    throw() {
      throw new RangeError('from a task');
    },
    flush(name, count) {
      const before = record.length;
      try {
        const result = mock[`unstable_${name}`](count);
        const onlyDeadEntries = name === 'flushAllWithoutAsserting' && record.length === before;
        return onlyDeadEntries ? 'either' : result;
      } catch (error) {
        return error.name;
      }
    },
  };

  function perform([name, ...args]) {
    const result = actions[name](...args);
    record.push([name, result, mock.unstable_getCurrentPriorityLevel()]);
  }

  const hasReadyTask = () =>
    tasks.some((task) => task.callback && task.startTime <= mock.unstable_now());
  return { perform, record, hasLostWork: () => hasReadyTask() && !mock.unstable_hasPendingWork() };
}

test('the mock equals the peer on random programs', () => {
  const steps = { generated: 0, compared: 0 };
  const ending = [['flush', 'flushAllWithoutAsserting'], ['clearLog']];
  const property = fc.property(program, (actions) => {
    const peer = loadPeer({});
    ours.reset();
    const [expected, actual] = [driver(peer), driver(ours)];
    // Dead entries count as pending work until they are dropped. We drop them no later than the
    // peer does, unless a callback was cleared behind our back.
    const clearsCallbacks = JSON.stringify(actions).includes('clearCallback');
    // Once the peer has lost a timer it is no oracle, and only ours is held to losing nothing.
    let peerIsSound = true;
    for (const step of [...actions, ...ending]) {
      steps.generated++;
      actual.perform(step);
      assert.equal(actual.hasLostWork(), false);
      if (!peerIsSound) continue;
      steps.compared++;
      expected.perform(step);
      assert.deepEqual(actual.record.splice(0), expected.record.splice(0));
      peerIsSound = !expected.hasLostWork();
      if (peerIsSound && !clearsCallbacks && ours.unstable_hasPendingWork()) {
        assert.ok(peer.unstable_hasPendingWork());
      }
    }
  });
  fc.assert(property, { seed: 28, numRuns: RUNS });
  assert.ok(steps.compared > 0.9 * steps.generated, JSON.stringify(steps));
});
