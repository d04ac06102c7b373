// Programs that retry for ever, and programs that only look as if they did.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { DefaultLane, IdleLane, InputContinuousLane, SyncLane } from 'slicewise/lanes';
import { deferred, virtualLanes } from './lanes/setup.js';

const LIMIT = /^RangeError: (update|add): more than 50 commits in a row/;
/** Ends a test's own chain, so that a missing limit fails and does not hang. */
const TOO_MANY = 1000;

function fail() {
  throw new Error('failed');
}

/** Runs all that is left, on the virtual host and in the real promises. */
async function settleAll(lanes) {
  do {
    lanes.settle();
    await new Promise(setImmediate);
    lanes.world.runMicrotasks();
  } while (lanes.world.host.slices.length > 0);
}

/** A root whose `onError` always retries, and keeps what the retry throws. */
function retrying(lanes, retry, options) {
  const seen = { calls: 0, refusals: [] };
  function onError() {
    try {
      if (++seen.calls < TOO_MANY) retry();
    } catch (error) {
      seen.refusals.push(`${error}`);
    }
  }
  return { seen, root: lanes.createRoot({ onError, ...options }) };
}

function assertStopped({ calls, refusals }) {
  assert.deepEqual([calls, refusals.length], [51, 1]);
  assert.match(refusals[0], LIMIT);
}

const RETRIES = {
  'no lane': (_, update) => update(),
  Sync: (_, update) => update(SyncLane),
  InputContinuous: (_, update) => update(InputContinuousLane),
  Idle: (_, update) => update(IdleLane),
  'a transition': (lanes, update) => lanes.startTransition(update),
  flushSync: (lanes, update) => lanes.flushSync(update),
};
const FAILURES = {
  render: { node: { render: fail } },
  commit: { node: { commit: fail } },
  'an async commit': { node: { commit: async () => fail() } },
  onCommit: { root: { onCommit: fail } },
  'an async onCommit': { root: { onCommit: async () => fail() } },
  'an update function': { next: fail },
};

for (const timing of ['react-19', 'react-18']) {
  describe(`an onError that retries is stopped, with ${timing}'s timing`, () => {
    for (const [where, failure] of Object.entries(FAILURES)) {
      test(`when ${where} fails`, async () => {
        for (const retry of Object.values(RETRIES)) {
          const lanes = virtualLanes();
          const update = (lane) => node.update(failure.next, lane);
          const options = { timing, ...failure.root };
          const { root, seen } = retrying(lanes, () => retry(lanes, update), options);
          const node = root.add(failure.node);
          update();
          for (let calls = -1; calls !== seen.calls; ) {
            calls = seen.calls;
            await settleAll(lanes);
          }
          assertStopped(seen);
        }
      });
    }

    test('when it also shows the error in a more urgent lane', () => {
      const lanes = virtualLanes();
      function retry() {
        status.update('retrying', SyncLane);
        lanes.startTransition(() => node.update());
      }
      const { root, seen } = retrying(lanes, retry, { timing });
      const status = root.add();
      const node = root.add({ render: fail });
      lanes.settle();
      assertStopped(seen);
    });

    test('when it replaces the node', () => {
      const lanes = virtualLanes();
      function replace() {
        node.remove();
        node = root.add({ render: fail });
      }
      const { root, seen } = retrying(lanes, replace, { timing });
      let node = root.add({ render: fail });
      lanes.settle();
      assertStopped(seen);
    });

    test('when nothing commits, because the render is suspended', () => {
      const lanes = virtualLanes();
      const { promise } = deferred();
      const update = () => node.update(fail, SyncLane);
      const { root, seen } = retrying(lanes, update, { timing });
      const node = root.add({ render: () => lanes.suspendOn(promise) });
      update();
      lanes.settle();
      assertStopped(seen);
    });

    test('when the scheduler refuses every task', () => {
      const lanes = virtualLanes();
      lanes.world.scheduler.unstable_scheduleCallback = fail;
      const { root, seen } = retrying(lanes, () => node.update(), { timing });
      const node = lanes.flushSync(() => root.add());
      node.update();
      lanes.settle();
      assertStopped(seen);
    });
  });
}

for (const how of ['Sync', 'flushSync']) {
  test(`retries by ${how} from a later microtask leave the host its turn, and lose no error`, () => {
    const lanes = virtualLanes();
    const update = () => RETRIES[how](lanes, (lane) => node.update(null, lane));
    const { root, seen } = retrying(lanes, () => lanes.world.queueMicrotask(update));
    const node = lanes.flushSync(() => root.add({ render: fail }));
    lanes.world.runMicrotasks();
    assert.ok(seen.calls <= 101, `${seen.calls} calls before the host's turn`);
    lanes.settle();
    assert.deepEqual(seen, { calls: TOO_MANY, refusals: [] });
  });
}

describe('these are no runaway programs:', () => {
  for (const [name, start] of Object.entries({
    transition: RETRIES['a transition'],
    'Default update': (_, update) => update(DefaultLane),
  })) {
    test(`a commit that starts the next ${name}, each in a host task of its own`, () => {
      const lanes = virtualLanes();
      const node = lanes.createRoot().add({
        state: 1,
        commit: (count) => count < 200 && start(lanes, (lane) => node.update(count + 1, lane)),
      });
      lanes.world.runMicrotasks();
      for (let turn = 1; turn <= 200; turn++) {
        lanes.world.runSlices(1);
        assert.equal(node.state, turn);
      }
    });
  }

  test('many failures from outside, each of which onError shows', () => {
    const lanes = virtualLanes();
    const { root, seen } = retrying(lanes, () => status.update((count) => count + 1));
    const status = root.add({ state: 0 });
    const node = root.add({ render: fail });
    for (let count = 1; count <= 200; count++) {
      lanes.flushSync(() => node.update());
      assert.equal(seen.calls, count);
    }
    lanes.settle();
    assert.deepEqual([status.state, seen.refusals], [200, []]);
  });

  test('many failures, each of which one retry mends', () => {
    const lanes = virtualLanes();
    const { root, seen } = retrying(lanes, () => node.update('good'));
    const node = root.add({ render: (state) => state === 'bad' && fail() });
    for (let count = 0; count < 200; count++) {
      node.update('bad');
      lanes.settle();
    }
    assert.deepEqual([node.state, seen], ['good', { calls: 200, refusals: [] }]);
  });
});
