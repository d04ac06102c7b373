// `slicewise/lanes` as users get it, on the real queue.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { describe, test } from 'node:test';
import { unstable_IdlePriority, unstable_scheduleCallback, unstable_shouldYield } from 'slicewise';
import * as lanes from 'slicewise/lanes';
import { deferred, virtualLanes } from './lanes/setup.js';

const { createRoot, flushSync, getNextLanes, startTransition, suspendOn } = lanes;
const { DefaultLane, IdleLane, InputContinuousLane, SyncLane, TransitionLanes } = lanes;

const inIdleTask = () =>
  new Promise((resolve) => unstable_scheduleCallback(unstable_IdlePriority, resolve));

/** Twice, since the first idle task may be ahead of one that a microtask schedules. */
const settled = () => inIdleTask().then(inIdleTask);

/** A root whose first renders are committed, with a record of what it shows and throws after that. */
function mounted(...specs) {
  const shown = [];
  const errors = [];
  const root = createRoot({ onError: (error) => errors.push(error) });
  const commit = (output) => shown.push(output);
  const nodes = flushSync(() => specs.map((spec) => root.add({ commit, ...spec })));
  shown.length = 0;
  return { root, nodes, shown, errors };
}

function exhaustSlice() {
  while (!unstable_shouldYield());
}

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

describe('errors', () => {
  const failure = new Error('failed');
  function failOnBad(state) {
    if (state === 'bad') throw failure;
    return state;
  }
  function* failLater(state) {
    yield;
    return failOnBad(state);
  }

  for (const [where, spec, next] of [
    ['a render', { render: failOnBad }, 'bad'],
    ['a generator', { render: failLater }, 'bad'],
    ['a commit', { commit: failOnBad }, 'bad'],
    ['an update', { commit() {} }, () => failOnBad('bad')],
  ]) {
    test(`${where} that throws is reported, and all else goes on`, async () => {
      const {
        nodes: [failing, sibling],
        shown,
        errors,
      } = mounted(spec, {});
      const other = mounted({});
      failing.update(next);
      sibling.update('sibling');
      other.nodes[0].update('other');
      await settled();
      assert.deepEqual([errors, shown, other.shown], [[failure], ['sibling'], ['other']]);
      flushSync(() => failing.update('good'));
      assert.deepEqual([errors, failing.state], [[failure], 'good']);
    });
  }

  test('onError may update its root', async () => {
    const root = createRoot({ onError: (error) => node.update(error.message) });
    const node = root.add({ state: 'bad', render: failOnBad });
    await settled();
    assert.equal(node.state, 'failed');
  });

  test('a render that is tried again reports its error once', async () => {
    const {
      nodes: [failing, data, input],
      errors,
    } = mounted({ render: failOnBad }, { render: (promise) => promise && suspendOn(promise) }, {});
    const { promise, resolve } = deferred();
    startTransition(() => {
      failing.update('bad');
      data.update(promise);
    });
    await settled();
    input.update('typed');
    await settled();
    resolve();
    await settled();
    assert.deepEqual(errors, [failure]);
  });

  for (const [how, update] of Object.entries({
    'a Sync update': (_lanes, node) => node.update('bad', SyncLane),
    flushSync: (lanes, node) => lanes.flushSync(() => node.update('bad')),
  })) {
    test(`an onError that causes its own error by ${how} is stopped`, () => {
      const virtual = virtualLanes();
      let calls = 0;
      const root = virtual.createRoot({ onError: () => ++calls < 200 && update(virtual, node) });
      const node = root.add({ state: 'bad', render: failOnBad });
      assert.throws(virtual.settle, /more than 50 commits in a row/);
      virtual.flushSync(() => node.update('good'));
      assert.deepEqual([calls, node.state], [51, 'good']);
    });
  }

  test('without onError, or from it, an error is uncaught', () => {
    const script = `
      import { createRoot } from 'slicewise/lanes';
      process.on('uncaughtException', (error) => console.log(error.message));
      const fail = (message) => () => { throw new Error(message); };
      createRoot().add({ render: fail('from render') });
      createRoot({ onError: fail('from onError') }).add({ commit: fail('handled') });`;
    const options = { cwd: new URL('.', import.meta.url), encoding: 'utf8' };
    const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', script], options);
    assert.equal(stdout, 'from render\nfrom onError\n');
  });

  test('commits that keep causing each other are stopped, across roots too', () => {
    const bounce = (target) => (count) => count && target().update(count + 1);
    const first = mounted({ commit: bounce(() => second.nodes[0]) });
    const second = mounted({ commit: bounce(() => first.nodes[0]) });
    flushSync(() => first.nodes[0].update(1));
    assert.equal(first.nodes[0].state, 51);
    assert.match(first.errors.join(), /^RangeError: update: more than 50 commits in a row/);
  });

  test('a task that the scheduler refuses is reported, and loses no update', () => {
    const virtual = virtualLanes();
    const { scheduler } = virtual.world;
    const schedule = scheduler.unstable_scheduleCallback;
    const errors = [];
    const node = virtual.createRoot({ onError: (error) => errors.push(error) }).add({ state: 0 });
    scheduler.unstable_scheduleCallback = () => failOnBad('bad');
    node.update((count) => count + 1);
    virtual.settle();
    scheduler.unstable_scheduleCallback = schedule;
    node.update((count) => count + 1);
    virtual.settle();
    assert.deepEqual([errors, node.state], [[failure], 2]);
  });

  test('a render may not change anything', () => {
    const {
      root,
      nodes: [node, other],
      errors,
    } = mounted({ render: (state) => state?.act() }, {});
    const acts = {
      update: () => other.update(1),
      add: () => root.add(),
      remove: () => other.remove(),
      free: () => root.free(),
      flushSync,
    };
    for (const [name, act] of Object.entries(acts)) {
      flushSync(() => node.update({ act }));
      assert.match(errors.pop().message, new RegExp(`^${name}: not allowed in a render`));
    }
  });

  test('wrong arguments are named', () => {
    const {
      root,
      nodes: [node],
      errors,
    } = mounted({ render: (state) => state && suspendOn(state) });
    for (const [call, message] of [
      [() => createRoot(null), /options must be an object, but is null/],
      [() => createRoot({ onError: 1 }), /onError must be a function/],
      [() => createRoot({ onCommit: 1 }), /onCommit must be a function/],
      [() => createRoot({ timing: 18 }), /timing must be "react-19" or "react-18", but is 18/],
      [() => root.add(() => {}), /options must be an object, but is of type function/],
      [() => root.add({ render: 'x' }), /render must be a function, but is "x"/],
      [() => node.add({ commit: null }), /commit must be a function/],
      [() => node.update(1, 256), /lane must be SyncLane.*use startTransition/],
      [() => startTransition(), /must be a function, but is undefined/],
      [() => flushSync(1), /must be a function/],
      [() => getNextLanes(8), /first argument must be an object/],
      [() => getNextLanes({}), /pendingLanes must be a set of lanes/],
      [() => getNextLanes({ pendingLanes: 2, warmLanes: -1 }), /warmLanes/],
      [() => getNextLanes({ pendingLanes: 2 }, 2 ** 31), /renderingLanes/],
    ]) {
      assert.throws(call, { name: 'TypeError', message });
    }
    assert.equal(root.pendingLanes, 0);
    assert.throws(() => suspendOn(Promise.resolve()), /only a render can suspend/);
    flushSync(() => node.update('text'));
    assert.match(errors[0].message, /must be a promise/);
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
