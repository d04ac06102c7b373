// Seeded random input, for the production build of react-dom 19 and for Slicewise.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { getNextLanes } from 'slicewise/lanes';
import { compileReact19, inspectLanes } from './lanes/load.js';
import { play } from './lanes/play.js';
import { reactSubject, slicewiseSubject } from './lanes/subjects.js';
import { createWorld, peerScheduler } from './lanes/world.js';

const build = compileReact19();
const react = reactSubject(build);
const seed = Number(process.env.SEED ?? 19);
const numRuns = Number(process.env.RUNS ?? 400);

const update = fc.record({
  node: fc.nat(),
  inTransition: fc.boolean(),
  needs: fc.option(fc.nat(2), { freq: 2 }),
  causesUpdate: fc.nat(7).map((choice) => choice === 7),
});
const updates = fc.array(update, { minLength: 1, maxLength: 6 });
const eventType = fc.constantFrom(null, null, 'click', 'pointermove', 'scroll', 'popstate');
const weighted = (weight, fields) => ({ weight, arbitrary: fc.record(fields) });

const programs = fc.record({
  // Each node names its root or an earlier node as its parent.
  nodes: fc.array(fc.record({ parent: fc.nat(), cost: fc.nat(6) }), {
    minLength: 2,
    maxLength: 10,
  }),
  rootCount: fc.integer({ min: 1, max: 3 }),
  suspends: fc.boolean(),
  steps: fc.array(
    fc.oneof(
      weighted(6, { type: eventType, updates }),
      weighted(3, { transition: updates }),
      weighted(1, { flush: updates }),
      weighted(2, { priority: fc.integer({ min: 1, max: 5 }), updates }),
      weighted(9, { slices: fc.integer({ min: 1, max: 2 }) }),
      weighted(2, { wait: fc.constantFrom(1, 249, 250, 2500, 5000) }),
      weighted(1, { deliver: fc.nat(2) }),
    ),
    { maxLength: 50, size: 'max' },
  ),
});

function growTrees({ nodes, rootCount }) {
  const lists = Array.from({ length: rootCount }, () => []);
  const roots = Object.fromEntries(lists.map((list, index) => ['ABC'[index], list]));
  nodes.forEach(({ parent, cost }, index) => {
    const children = [];
    lists[parent % lists.length].push({ name: `n${index}`, cost, children });
    lists.push(children);
  });
  return roots;
}

async function runProgram({ nodes, suspends, steps }, app) {
  const data = [app.createData(), app.createData(), app.createData()];
  // Always the same update, since the two differ in the order of one commit's callbacks.
  const followUp = () => app.update('n1', { label: 'f' });

  function apply(list) {
    for (const { node, inTransition, needs, causesUpdate } of list) {
      const options = { needs: suspends && data[needs], onCommit: causesUpdate ? followUp : null };
      const make = () => app.update(`n${node % nodes.length}`, options);
      if (inTransition) app.startTransition(make);
      else make();
    }
  }

  function applyInTask(priority, list) {
    app.rawScheduler.unstable_scheduleCallback(priority, () => {
      app.note('own-task');
      apply(list);
    });
  }

  for (const step of steps) {
    if (step.priority) applyInTask(step.priority, step.updates);
    else if (step.updates) app.dispatch(step.type, () => apply(step.updates));
    else if (step.transition)
      app.dispatch(null, () => app.startTransition(() => apply(step.transition)));
    else if (step.flush) app.dispatch(null, () => app.flushSync(() => apply(step.flush)));
    else if (step.slices) app.runSlices(step.slices);
    else if (step.wait) app.host.spend(step.wait);
    else await app.deliver(data[step.deliver]);
  }
  for (const item of data) await app.deliver(item);
}

test('random scenarios make the same calls, renders and states', async () => {
  const rarities = [
    /cancel#/,
    /resume-slice/,
    /resume-block/,
    / with /,
    /expired=/,
    /run#\d+!/,
    /\+Idle/,
    /slice\((8|32|40)\)/,
    /C:commit/,
  ];
  const unseen = new Set(rarities);
  await fc.assert(
    fc.asyncProperty(programs, async (program) => {
      const script = (app) => runProgram(program, app);
      const scenario = { roots: growTrees(program), script, detailed: true };
      const expected = await play(react, scenario);
      const actual = await play(slicewiseSubject(), scenario);
      assert.deepEqual(actual.split(' / '), expected.split(' / '));
      for (const pattern of unseen) if (pattern.test(expected)) unseen.delete(pattern);
    }),
    { seed, numRuns },
  );
  assert.deepEqual([...unseen], [], 'the scenarios should reach every kind of event');
});

test('getNextLanes agrees on any sets', () => {
  const { internals } = react({});
  const fewBits = fc
    .array(fc.nat(30), { maxLength: 5 })
    .map((bits) => bits.reduce((set, bit) => set | (1 << bit), 0));
  const someOf = (set) => fc.nat(2 ** 31 - 1).map((mask) => set & mask);
  const cases = fewBits.chain((pending) => {
    const related = fc.oneof(fc.constantFrom(0, pending), someOf(pending), fewBits);
    const sets = { suspendedLanes: related, pingedLanes: related, warmLanes: related };
    return fc.tuple(fc.record({ pendingLanes: fc.constant(pending), ...sets }), related);
  });
  fc.assert(
    fc.property(cases, ([sets, rendering]) => {
      assert.equal(getNextLanes(sets, rendering), internals.getNextLanes(sets, rendering, false));
    }),
    { seed, numRuns: numRuns * 50 },
  );
});

test('every event type gives an update the same lane', () => {
  const { internals } = react({});
  const named = [...`${internals.getEventPriority}`.matchAll(/case "(\w+)"/g)].map(
    ([, type]) => type,
  );
  assert.equal(named.length, 53 + 19 + 1);

  for (const type of [...named, 'load', 'animationend', 'constructor']) {
    const world = createWorld(peerScheduler(build.scheduler));
    const lanes = inspectLanes({ ...world, currentEvent: () => ({ type }) }, () => {});
    assert.equal(lanes.createRoot().add().lanes, internals.getEventPriority(type), type);
  }
});
