// `slicewise/lanes` as users get it, on the real queue.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import * as lanes from 'slicewise/lanes';
import { exhaustSlice, mounted, settled } from './lanes/real-queue.js';
import { deferred, virtualLanes } from './lanes/setup.js';

const { createRoot, flushSync, getNextLanes, startTransition, suspendOn } = lanes;
const { DefaultLane, IdleLane, InputContinuousLane, SyncLane, TransitionLanes } = lanes;

test('the constants cover the 31 lanes, each once', () => {
  const sets = Object.values(lanes).filter(
    (set) => typeof set === 'number' && set !== TransitionLanes,
  );
  for (let bit = 0; bit < 31; bit++) {
    assert.equal(sets.filter((set) => set & (1 << bit)).length, 1, `bit ${bit}`);
  }
  assert.equal(TransitionLanes, lanes.TransitionUpdateLanes | lanes.TransitionDeferredLanes);
});

test('getNextLanes needs only the pending lanes', () => {
  assert.equal(getNextLanes({ pendingLanes: 8 | 32 | 256 }), 40);
  assert.equal(getNextLanes({ pendingLanes: 32 | 256 }, 256), 256);
});

describe('updates', () => {
  test('a new node renders and commits, later and once', async () => {
    const log = [];
    const root = createRoot({ onCommit: (committed) => log.push(committed) });
    const node = root.add({ state: 1, render: (n) => n * 10, commit: (n) => log.push(n) });
    node.update((n) => n + 1);
    assert.deepEqual([log, node.state, root.pendingLanes], [[], 1, DefaultLane]);
    await settled();
    assert.deepEqual([log, node.state, root.pendingLanes], [[20, DefaultLane], 2, 0]);
  });

  test('lanes commit by urgency, and updates apply in the order they were made', async () => {
    const {
      nodes: [node],
      shown,
    } = mounted({ state: '' });
    node.update((text) => `${text}i`, IdleLane);
    startTransition(() => node.update((text) => `${text}t`));
    node.update((text) => `${text}c`, InputContinuousLane);
    await settled();
    assert.deepEqual(shown, ['c', 'tc', 'itc']);
  });

  test('updates that overtake a waiting one are applied again only when it commits', async () => {
    const {
      nodes: [node],
    } = mounted({ state: 1 });
    let calls = 0;
    function increment(count) {
      calls++;
      return count + 1;
    }
    node.update((count) => count * 1000, IdleLane);
    for (let round = 0; round < 100; round++) flushSync(() => node.update(increment));
    assert.deepEqual([node.state, calls], [101, 100]);
    await settled();
    assert.deepEqual([node.state, calls], [1100, 200]);
  });

  test('a Sync update commits in a microtask, and in flushSync at once', async () => {
    const {
      nodes: [node],
      shown,
    } = mounted({});
    node.update('soon', SyncLane);
    assert.deepEqual(shown, []);
    await null;
    assert.deepEqual(shown, ['soon']);
    flushSync(() => node.update('now'));
    assert.deepEqual(shown, ['soon', 'now']);
  });

  test('a scope that throws keeps its updates, and ends', async () => {
    const {
      nodes: [node],
      shown,
    } = mounted({});
    const failing = (state) => () => {
      node.update(state);
      throw new Error('in scope');
    };
    assert.throws(() => flushSync(failing('a')), /in scope/);
    assert.throws(() => startTransition(failing('b')), /in scope/);
    node.update('c');
    assert.equal(node.lanes & ~TransitionLanes, DefaultLane);
    await settled();
    assert.deepEqual(shown, ['a', 'c', 'c']);
  });

  test('an interrupted generator is closed, and its output never shows', async () => {
    const log = [];
    function* render(query) {
      try {
        if (query === 'stale') {
          queueMicrotask(() => {
            input.update('typed', SyncLane);
            startTransition(() => list.update('fresh'));
          });
          exhaustSlice();
          yield;
        }
        return query;
      } finally {
        log.push(query);
      }
    }
    const {
      nodes: [input, list],
      shown,
    } = mounted({}, { state: '', render });
    startTransition(() => list.update('stale'));
    await settled();
    assert.deepEqual(
      [shown, log],
      [
        ['typed', 'fresh'],
        ['', 'stale', 'fresh'],
      ],
    );
  });

  test('a commit sees every new state, and runs parents first', () => {
    const seen = [];
    const parent = createRoot().add({ state: 0, commit: () => seen.push(['parent', child.state]) });
    const child = parent.add({ state: 0, commit: () => seen.push(['child', parent.state]) });
    flushSync(() => {
      child.update(1);
      parent.update(2);
    });
    assert.deepEqual(seen, [
      ['parent', 1],
      ['child', 2],
    ]);
  });
});

describe('suspending', () => {
  const reading = { state: null, render: (promise) => promise && suspendOn(promise) };

  test('nothing of the render commits until the promise settles, but other lanes do', async () => {
    const {
      nodes: [data, title, input],
      shown,
    } = mounted(reading, {}, {});
    const { promise, resolve } = deferred();
    startTransition(() => {
      data.update(promise);
      title.update('title');
    });
    await settled();
    input.update('typed');
    await settled();
    assert.deepEqual(shown, ['typed']);
    resolve('data');
    await settled();
    assert.deepEqual(shown, ['typed', 'data', 'title']);
  });

  test('a rejection reaches onError', async () => {
    const {
      nodes: [data],
      errors,
    } = mounted(reading);
    const failure = new Error('offline');
    const { promise, reject } = deferred();
    data.update(promise);
    await settled();
    reject(failure);
    await settled();
    assert.deepEqual(errors, [failure]);
  });

  test('catching the signal does not let a render through', async () => {
    function render(promise) {
      try {
        return promise && suspendOn(promise);
      } catch {
        return 'caught';
      }
    }
    const {
      nodes: [data],
      shown,
    } = mounted({ render });
    data.update(Promise.resolve('data'));
    await settled();
    assert.deepEqual(shown, ['data']);
  });

  test('removing the node that waits releases the rest', async () => {
    const {
      nodes: [data, title],
      shown,
    } = mounted(reading, {});
    data.update(deferred().promise);
    title.update('title');
    await settled();
    data.remove();
    await settled();
    assert.deepEqual(shown, ['title']);
  });

  test('data for a freed root is ignored', async () => {
    const {
      root,
      nodes: [data],
      shown,
    } = mounted(reading);
    const { promise, resolve } = deferred();
    data.update(promise);
    await settled();
    root.free();
    resolve('late');
    await settled();
    assert.deepEqual(shown, []);
  });

  test('a render that makes its own promise gets an error, not an endless loop', async () => {
    const {
      nodes: [data],
      errors,
    } = mounted({ render: (on) => on && suspendOn(Promise.resolve()) });
    data.update(true, SyncLane);
    await settled();
    assert.match(errors.join(), /^Error: suspendOn: each render makes a new promise[^,]*$/);
  });

  test('so do several such renders in one root, once each', async () => {
    const virtual = virtualLanes();
    const errors = [];
    const root = virtual.createRoot({ onError: (error) => errors.push(error) });
    for (let count = 0; count < 3; count++) {
      root.add({ state: true, render: () => virtual.suspendOn(Promise.resolve()) });
    }
    for (let round = 0; round < 1000 && root.pendingLanes; round++) {
      virtual.settle();
      await null;
    }
    assert.deepEqual([root.pendingLanes, errors.length], [0, 3]);
  });

  test('a long series of kept promises is no such loop', async () => {
    const render = (all) => all.map(suspendOn).length;
    const {
      nodes: [data],
      shown,
    } = mounted({ state: [], render });
    data.update(
      Array.from({ length: 150 }, () => Promise.resolve()),
      SyncLane,
    );
    await settled();
    assert.deepEqual(shown, [150]);
  });
});

describe('removing and freeing', () => {
  test('a removed subtree drops its updates, and its handles never reach a new node', async () => {
    const {
      root,
      nodes: [parent],
      shown,
    } = mounted({});
    const child = parent.add({ commit: () => shown.push('child') });
    parent.remove();
    const reused = [root.add({ state: 'new' }), root.add({ state: 'new' })];
    parent.remove();
    child.remove();
    assert.throws(() => child.update(1), /^Error: update: the node has been removed/);
    assert.throws(() => parent.add(), /^Error: add: the node has been removed/);
    assert.deepEqual([child.lanes, parent.childLanes, reused[0].lanes], [0, 0, DefaultLane]);
    await settled();
    assert.deepEqual([shown, root.pendingLanes], [[], 0]);
  });

  test('a freed root does nothing more, and its handles never reach a new root', async () => {
    const {
      root,
      nodes: [node],
      shown,
    } = mounted({});
    node.update('dropped');
    await null;
    root.free();
    const next = mounted({});
    next.nodes[0].update('kept');
    root.free();
    assert.throws(() => node.update(1), /^Error: update: the root has been freed/);
    assert.throws(() => root.add(), /^Error: add: the root has been freed/);
    assert.equal(root.pendingLanes, 0);
    await settled();
    assert.deepEqual([shown, next.shown], [[], ['kept']]);
  });

  test('a commit may free its own root', async () => {
    const { root, nodes, shown } = mounted({ commit: (state) => state && root.free() }, {});
    for (const node of nodes) node.update(true);
    await settled();
    assert.deepEqual(shown, []);
  });
});
