import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { createRoot, flushSync, IdleLane, SyncLane } from 'slicewise/lanes';
import { virtualLanes } from './lanes/setup.js';

test('a tree 100,000 deep renders, and can be removed', () => {
  const root = createRoot();
  const first = root.add();
  let last = first;
  for (let depth = 1; depth < 100_000; depth++) last = last.add();
  flushSync(() => last.update('bottom'));
  assert.deepEqual([last.state, root.pendingLanes], ['bottom', 0]);
  first.remove();
  assert.throws(() => last.update(1), /removed/);
  root.free();
});

test('one update visits only its own path and the siblings along it', () => {
  const visits = { render: 0, descend: 0, skip: 0 };
  const lanes = virtualLanes(({ type, action }) => type === 'visit' && visits[action]++);
  let level = [lanes.createRoot()];
  for (let depth = 0; depth < 4; depth++) {
    level = level.flatMap((parent) => Array.from({ length: 10 }, () => parent.add()));
  }
  lanes.settle();

  Object.assign(visits, { render: 0, descend: 0, skip: 0 });
  level[4321].update('changed');
  lanes.settle();
  assert.deepEqual(visits, { render: 1, descend: 4, skip: 4 * 9 });
});

test('in a long row, just the children with work commit, in order', () => {
  const action = fc.tuple(fc.constantFrom('sync', 'idle', 'add', 'remove', 'flush'), fc.nat(7));
  const property = fc.property(fc.array(action, { maxLength: 60, size: 'max' }), (actions) => {
    const lanes = virtualLanes();
    const parent = lanes.createRoot().add();
    const shown = [];
    const row = [];
    function add(work) {
      const child = { work, branch: parent.add() };
      child.node = child.branch.add({ commit: () => shown.push(row.indexOf(child)) });
      row.push(child);
    }
    while (row.length < 100) add(0);
    lanes.settle();

    function expectCommit(lane, run) {
      shown.length = 0;
      run();
      const expected = [...row.keys()].filter((index) => row[index].work & lane);
      assert.deepEqual(shown, expected);
      for (const child of row) child.work &= ~lane;
    }
    for (const [kind, pick] of actions) {
      // Few places, so that the same child is often updated and then removed.
      const index = Math.floor((pick * (row.length - 1)) / 7);
      if (kind === 'flush') expectCommit(SyncLane, lanes.flushSync);
      else if (kind === 'remove') row.splice(index, 1)[0].branch.remove();
      else if (kind === 'add') {
        expectCommit(SyncLane, () => lanes.flushSync(() => add(SyncLane)));
      } else {
        const lane = kind === 'sync' ? SyncLane : IdleLane;
        row[index].node.update(null, lane);
        row[index].work |= lane;
      }
    }
    expectCommit(SyncLane, lanes.flushSync);
    expectCommit(IdleLane, lanes.settle);
  });
  fc.assert(property, { seed: 4, numRuns: 100 });
});

test('roots and nodes survive each other’s growth', () => {
  const roots = Array.from({ length: 300 }, (_, index) => {
    const root = createRoot();
    return { root, nodes: Array.from({ length: 10 }, () => root.add({ state: index })) };
  });
  flushSync(() => {
    for (const { nodes } of roots) nodes[7].update((index) => index + 1);
  });
  roots.forEach(({ root, nodes }, index) => {
    assert.deepEqual([nodes[6].state, nodes[7].state, root.pendingLanes], [index, index + 1, 0]);
    root.free();
  });
});
