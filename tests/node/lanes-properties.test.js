// What must hold after any series of calls, including those that React has no counterpart for.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { DefaultLane, IdleLane, InputContinuousLane, SyncLane } from 'slicewise/lanes';
import { deferred, virtualLanes } from './lanes/setup.js';

const settings = { seed: Number(process.env.SEED ?? 4), numRuns: Number(process.env.RUNS ?? 200) };
const timings = fc.constantFrom('react-19', 'react-18');
const KINDS = {
  update: 10,
  slice: 8,
  add: 4,
  flush: 1,
  remove: 1,
  newRoot: 1,
  wait: 1,
  deliver: 1,
};

const action = fc.record({
  kind: fc.constantFrom(
    ...Object.entries(KINDS).flatMap(([kind, weight]) => Array(weight).fill(kind)),
  ),
  target: fc.nat(),
  lane: fc.constantFrom(SyncLane, InputContinuousLane, DefaultLane, IdleLane, null, null, null),
  waits: fc.nat(9).map((choice) => choice === 9),
  inCommit: fc.nat(5).map((choice) => choice === 5),
  cost: fc.nat(7),
  timing: timings,
});

/** Plays actions. `check` runs after each one and sees the live roots and nodes. */
async function simulate(actions, { check = () => {}, listen } = {}) {
  const lanes = virtualLanes((event) => listen?.(event, lanes));
  const { world } = lanes;
  const roots = [];
  const forNextCommit = [];
  const errors = [];
  let nodes = [];
  let data = deferred();
  let updates = 0;

  function add(parent, cost) {
    const node = { parent, root: parent.root ?? parent, made: [], firstShown: [] };
    node.handle = parent.handle.add({
      state: [],
      *render(state) {
        for (let spent = 0; spent < cost; spent++) yield world.host.spend(1);
        const needs = state.at(-1)?.needs;
        if (needs) lanes.suspendOn(needs);
        return state;
      },
      commit(state) {
        assert.deepEqual(
          node.firstShown.filter((update) => !state.includes(update)),
          [],
          'lost',
        );
        node.firstShown.push(...state.filter((update) => !node.firstShown.includes(update)));
      },
    });
    nodes.push(node);
  }

  const isWithin = (node, top) => node === top || (node.parent && isWithin(node.parent, top));
  const pick = (list, target) => list[target % list.length];
  const acts = {
    update({ target, lane, waits }) {
      const node = pick(nodes, target);
      if (!node) return;
      const update = { number: ++updates, needs: waits ? data.promise : null };
      const make = () => node.handle.update((state) => [...state, update], lane ?? undefined);
      node.made.push(update);
      if (lane) make();
      else lanes.startTransition(make);
    },
    add: ({ target, cost }) => add(pick([...roots, ...nodes], target), cost),
    flush: (options) => lanes.flushSync(() => acts.update({ ...options, lane: SyncLane })),
    remove({ target }) {
      const top = pick(nodes, target);
      top?.handle.remove();
      nodes = nodes.filter((node) => !isWithin(node, top));
    },
    newRoot({ timing, cost }) {
      if (roots.length === 3) {
        const oldest = roots.shift();
        oldest.handle.free();
        nodes = nodes.filter((node) => node.root !== oldest);
      }
      const onCommit = () => forNextCommit.shift()?.();
      const onError = (error) => errors.push(error);
      roots.push({ handle: lanes.createRoot({ timing, onCommit, onError }) });
      add(roots.at(-1), cost);
    },
    wait: ({ cost }) => world.host.spend(cost * 1000),
  };

  async function deliver() {
    data.resolve();
    data = deferred();
    await new Promise(setImmediate);
    world.runMicrotasks();
  }

  acts.newRoot(actions[0]);
  for (const next of actions) {
    const act = () => acts[next.kind](next);
    if (next.kind === 'slice') world.runSlices(1);
    else if (next.kind === 'deliver') await deliver();
    else if (next.inCommit) forNextCommit.push(act);
    else world.dispatch(null, act);
    check({ lanes, roots, nodes });
  }
  // A render learns that a promise has settled only by suspending on it once.
  for (let round = 0; roots.some(({ handle }) => handle.pendingLanes); round++) {
    assert.ok(round < actions.length + 2, 'work is left, and nothing is scheduled for it');
    await deliver();
    lanes.settle();
  }
  assert.deepEqual(errors, []);
  return nodes;
}

function holds(title, body) {
  const programs = fc.array(action, { minLength: 1, maxLength: 60, size: 'max' });
  test(title, () => fc.assert(fc.asyncProperty(programs, body), settings));
}

holds('every update is committed exactly once, and stays', async (actions) => {
  for (const { handle, made, firstShown } of await simulate(actions)) {
    assert.deepEqual(handle.state, made);
    assert.deepEqual(
      firstShown.toSorted((a, b) => a.number - b.number),
      made,
    );
  }
});

holds('childLanes covers what lies below', async (actions) => {
  function check({ nodes }) {
    for (const { handle, parent, root } of nodes) {
      const below = handle.lanes | handle.childLanes;
      assert.equal(below & ~root.handle.pendingLanes, 0);
      if (parent !== root) assert.equal(below & ~parent.handle.childLanes, 0);
    }
  }
  await simulate(actions, { check });
});

holds('a decision never drops a task from the slot without cancelling it', async (actions) => {
  const inSlot = new Map();
  const owedCancels = [];
  let log = [];
  function listen({ type, root, verdict }, { world }) {
    log = world.log;
    if (type === 'commit') inSlot.delete(root); // which may leave a stale task, as in React
    if (type !== 'decision' || verdict === 'keep') return;
    if (inSlot.has(root)) owedCancels.push(`cancel#${inSlot.get(root)}`);
    inSlot.delete(root);
    const scheduled = log.filter((entry) => entry.startsWith('+')).length;
    if (verdict === 'schedule') inSlot.set(root, scheduled + 1);
  }
  await simulate(actions, { listen });
  const calls = log.map((entry) => entry.split('@')[0]);
  assert.deepEqual(
    owedCancels.filter((cancel) => !calls.includes(cancel)),
    [],
  );
});

test('a transition that is always interrupted finishes soon after its deadline', () => {
  const cases = fc.record({
    timing: timings,
    slicesBetween: fc.integer({ min: 2, max: 9 }),
    lane: fc.constantFrom(SyncLane, InputContinuousLane),
  });
  const property = fc.property(cases, ({ timing, slicesBetween, lane }) => {
    const { world, createRoot, startTransition, settle } = virtualLanes();
    function* render(slow) {
      for (let part = 0; slow && part < 10; part++) yield world.host.spend(10);
    }
    const root = createRoot({ timing });
    const [input, list] = [root.add(), root.add({ render })];
    settle();

    world.dispatch(null, () => startTransition(() => list.update(true)));
    while (!list.state && world.host.time < 10_000) {
      world.dispatch(null, () => input.update(world.host.time, lane));
      world.runSlices(slicesBetween);
    }
    assert.ok(world.host.time >= 5000 && world.host.time <= 5200, `at ${world.host.time} ms`);
  });
  fc.assert(property, { ...settings, numRuns: 15 });
});
