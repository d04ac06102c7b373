// What `slicewise/lanes` does when users' code throws, or passes wrong arguments.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { describe, test } from 'node:test';
import {
  createRoot,
  flushSync,
  getNextLanes,
  SyncLane,
  startTransition,
  suspendOn,
} from 'slicewise/lanes';
import { mounted, settled } from './lanes/real-queue.js';
import { deferred, virtualLanes } from './lanes/setup.js';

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
      [() => createRoot(null), /options must be an object, not null/],
      [() => createRoot({ onError: 1 }), /onError must be a function/],
      [() => createRoot({ onCommit: 1 }), /onCommit must be a function/],
      [() => createRoot({ timing: 18 }), /timing must be "react-19" or "react-18", not 18/],
      [() => root.add(() => {}), /options must be an object, not a function/],
      [() => root.add({ render: 'x' }), /render must be a function, not "x"/],
      [() => createRoot({ oncommit() {} }), /options.oncommit is unknown; use onCommit, onError/],
      [() => root.add({ initialState: 5 }), /options.initialState is unknown; use state, render/],
      [() => root.add({ async render() {} }), /render cannot be async.*suspendOn/],
      [() => node.add({ async *render() {} }), /render cannot be async.*suspendOn/],
      [() => node.add({ commit: null }), /commit must be a function/],
      [() => node.update(1, 256), /lane must be SyncLane.*use startTransition/],
      [() => startTransition(), /must be a function, not undefined/],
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
