// A host can call back at a bad moment: some browsers run microtasks or tasks inside a DOM call.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deferred, virtualLanes } from './lanes/setup.js';

test('a task that is called inside another root’s commit waits for its next turn', () => {
  const { createRoot, flushSync, settle, world } = virtualLanes();
  const shown = [];
  const waiting = createRoot().add({ commit: (state) => state && shown.push(state) });
  const nesting = createRoot().add({
    commit(state) {
      if (!state) return;
      world.host.runSlice();
      shown.push(state);
    },
  });
  settle();
  world.host.drain();

  world.dispatch(null, () => waiting.update('task'));
  world.log.length = 0;
  flushSync(() => nesting.update('commit'));
  assert.deepEqual([shown, world.log], [['commit'], ['run#3', 'cont', 'paint']]);
  settle();
  assert.deepEqual(shown, ['commit', 'task']);
});

test('data that comes in the middle of a render is put off until that is over', () => {
  const { createRoot, startTransition, suspendOn, settle, world } = virtualLanes();
  const { promise } = deferred();
  const callbacks = [];
  // biome-ignore lint/suspicious/noThenProperty: the test chooses when the promise calls back
  promise.then = (callback) => callbacks.push(callback);

  const shown = [];
  const errors = [];
  const root = createRoot({ onError: (error) => errors.push(error) });
  const commit = (output) => output && shown.push(output);
  const data = root.add({ render: (request) => request && suspendOn(request), commit });
  const sibling = root.add({
    render(state) {
      if (state) for (const callback of callbacks.splice(0)) callback('data');
      return state;
    },
    commit,
  });
  settle();

  startTransition(() => {
    data.update(promise);
    sibling.update('sibling');
  });
  settle();
  assert.deepEqual([shown, errors, root.pendingLanes], [['data', 'sibling'], [], 0]);
  assert.ok(world.log.some((entry) => entry.startsWith('+Immediate')));
});
