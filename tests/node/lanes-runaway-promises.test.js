// Promises that come where none belongs, that never settle, or that come by the thousand.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createRoot, flushSync, SyncLane, startTransition, suspendOn } from 'slicewise/lanes';
import { mounted, settled } from './lanes/real-queue.js';
import { deferred, virtualLanes } from './lanes/setup.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

describe('a render may not return', () => {
  const load = async () => 'data';
  for (const [what, render] of Object.entries({
    'a promise': () => load(),
    'a promise that is rejected': () => Promise.reject(new Error('reported by nobody')),
    'a promise of another realm': () => runInNewContext('Promise.resolve()'),
    // biome-ignore lint/suspicious/noThenProperty: a promise of some library
    'a thenable': () => ({ then() {} }),
    'an async generator': () => (async function* () {})(),
    *'a promise from a generator'() {
      yield;
      return load();
    },
  })) {
    test(what, async () => {
      const shown = [];
      const errors = [];
      const root = createRoot({ onError: (error) => errors.push(error) });
      root.add({ render, commit: (output) => shown.push(output) });
      await settled();
      assert.deepEqual([shown, errors.length], [[], 1]);
      assert.match(`${errors[0]}`, /^TypeError: render cannot be async.*suspendOn/);
    });
  }
});

test('a promise may be a state, part of an output, or the result of a scope', async () => {
  const promise = Promise.resolve('data');
  const { nodes, shown, errors } = mounted(
    {},
    { render: (state) => state },
    { render: (state) => [state] },
  );
  const result = flushSync(() => {
    for (const node of nodes) node.update(() => promise);
    return promise;
  });
  startTransition(() => promise);
  await settled();
  assert.equal(result, promise);
  assert.deepEqual(
    [shown.flat().map((output) => output === promise), errors],
    [[true, true, true], []],
  );
});

test('the rejection of an async commit or onCommit goes to onError, even after free', async () => {
  const errors = [];
  const reject = (message) => async () => {
    await null;
    throw message;
  };
  const root = createRoot({ onCommit: reject('onCommit'), onError: (error) => errors.push(error) });
  flushSync(() => [root.add({ commit: reject('commit') }), root.add({ commit: async () => {} })]);
  root.free();
  await settled();
  assert.deepEqual(errors, ['commit', 'onCommit']);
});

describe('a promise that stays pending', () => {
  async function survivors(references) {
    await settled();
    collectGarbage();
    return references.filter((reference) => reference.deref()).length;
  }

  test('keeps no freed root in memory, and still wakes the others', async () => {
    const { promise, resolve } = deferred();
    const render = () => suspendOn(promise);
    const shown = [];
    createRoot().add({ render, commit: (output) => shown.push(output) });
    const references = Array.from({ length: 500 }, () => {
      const root = createRoot();
      root.add({ render });
      return new WeakRef(root);
    });
    await settled();
    for (const reference of references) reference.deref().free();
    assert.equal(await survivors(references), 0);
    resolve('data');
    await settled();
    assert.deepEqual(shown, ['data']);
  });

  test('keeps no freed root whose commit returned it', async () => {
    const { promise, resolve } = deferred();
    const commit = () => promise;
    const references = Array.from({ length: 20 }, () => {
      const root = createRoot({ onCommit: commit });
      flushSync(() => root.add({ commit }));
      root.free();
      return new WeakRef(root);
    });
    assert.equal(await survivors(references), 0);
    resolve();
  });

  test('keeps no removed node', async () => {
    const { promise, resolve } = deferred();
    const root = createRoot();
    const render = () => suspendOn(promise);
    const references = Array.from({ length: 20 }, () => new WeakRef(root.add({ render })));
    await settled();
    for (const reference of references) reference.deref().remove();
    assert.equal(await survivors(references), 0);
    resolve();
  });
});

describe('1,000 nodes with a promise each', () => {
  const COUNT = 1000;

  /** `read` is each node's render, and is given its index. */
  function suspendMany(read, schedule = (lanes, add) => lanes.startTransition(add)) {
    const lanes = virtualLanes();
    const seen = { renders: 0, shown: [] };
    const root = lanes.createRoot();
    const render = (index) => {
      seen.renders++;
      return read(index, lanes);
    };
    const commit = (output) => seen.shown.push(output);
    const add = () =>
      Array.from({ length: COUNT }, (_, state) => root.add({ state, render, commit }));
    schedule(lanes, add);
    lanes.settle();
    async function give(request, value) {
      request.resolve(value);
      await new Promise(setImmediate);
      lanes.settle();
    }
    return { lanes, root, seen, give };
  }
  const indexes = Array.from({ length: COUNT }, (_, index) => index);

  for (const [name, order, schedule] of [
    ['in a transition, first to last', indexes, undefined],
    ['in Sync, last to first', indexes.toReversed(), (lanes, add) => lanes.flushSync(add)],
  ]) {
    test(`render about three times each ${name}`, async () => {
      const requests = indexes.map(deferred);
      const read = (index, lanes) => lanes.suspendOn(requests[index].promise);
      const { seen, give } = suspendMany(read, schedule);
      for (const index of order) {
        assert.equal(seen.shown.length, 0);
        await give(requests[index], index);
      }
      assert.deepEqual(seen.shown, indexes);
      assert.ok(seen.renders <= 3 * COUNT + 10, `${seen.renders} renders`);
    });
  }

  test('render about as often when each request is answered before the next slice', async () => {
    const requests = [];
    const { lanes, seen } = suspendMany(
      (index, { world, suspendOn }) => {
        world.host.time += 0.1;
        requests[index] ??= Promise.resolve(index);
        return suspendOn(requests[index]);
      },
      (virtual, add) => {
        virtual.startTransition(add);
        virtual.settle = () => {};
      },
    );
    for (let turn = 0; turn < COUNT && seen.shown.length === 0; turn++) {
      lanes.world.runMicrotasks();
      lanes.world.runSlices(1);
      await new Promise(setImmediate);
    }
    assert.deepEqual(seen.shown, indexes);
    assert.ok(seen.renders <= 3 * COUNT + 10, `${seen.renders} renders`);
  });

  test('make their next request as soon as their own data comes', async () => {
    const requests = indexes.map(deferred);
    const asked = [];
    const { give } = suspendMany((index, lanes) => {
      asked.push(lanes.suspendOn(requests[index].promise));
    });
    await give(requests[500], 'second request');
    assert.deepEqual(asked, ['second request']);
  });

  test('all render again after an update, which may have removed the need to wait', async () => {
    const requests = indexes.map(deferred);
    let offline = false;
    const { lanes, root, seen, give } = suspendMany((index, { suspendOn }) =>
      offline ? index : suspendOn(requests[index].promise),
    );
    await give(requests[0], 0);
    offline = true;
    root.add().update(null, SyncLane);
    lanes.settle();
    assert.deepEqual(seen.shown, indexes);
  });
});
