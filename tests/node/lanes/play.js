// Plays one scenario on one subject, and returns the log.
import assert from 'node:assert/strict';
import { deferred } from './setup.js';

const labels = (state) => state.map((update) => update.label).join();

function describeRender({ lanes, applied, sliced, resumed }, expired) {
  const partners = applied === lanes ? '' : ` with ${applied & ~lanes}`;
  const mode = `${resumed ? 'resume-' : ''}${sliced ? 'slice' : 'block'}`;
  return `${mode}(${lanes}${partners}${expired ? ` expired=${expired}` : ''})`;
}

/**
 * `roots` maps names to lists of nodes: `{ name, cost, children }`. With `detailed`, the log also
 * has each node that renders, with its state, and each state that is committed.
 */
export async function play(makeSubject, { roots, script, detailed = false }) {
  const shown = new Map();
  const prefix = (root) => (Object.keys(roots).length > 1 ? `${root}:` : '');
  let commits = [];
  let updates = 0;

  const app = {
    errors: [],
    rendering: (root, render, expired) =>
      world.note(prefix(root) + describeRender(render, expired)),
    committing: (root) => world.note(`${prefix(root)}commit`),
    render({ name, cost = 0 }, state, suspend) {
      if (labels(state) === labels(shown.get(name) ?? [])) return;
      if (detailed) world.note(`${name}?${labels(state)}`);
      world.host.spend(cost);
      const needs = state.at(-1).needs;
      if (needs && !needs.ready) suspend(needs.promise);
    },
    commit({ name }, state) {
      const fresh = state.filter((update) => !shown.get(name)?.includes(update));
      shown.set(name, state);
      if (fresh.length > 0) commits.push(`${name}=${labels(state)}`);
      for (const update of fresh) update.onCommit?.();
    },
  };

  const subject = makeSubject(app);
  const { world } = subject;
  const { note } = world;
  world.note = (entry) => {
    // Sorted, since React commits children first and Slicewise parents first.
    if (entry === 'paint') {
      if (detailed) note(`{${commits.sort().join(' ')}}`);
      commits = [];
    }
    note(entry);
  };
  world.dispatch('click', () => {
    for (const [name, specs] of Object.entries(roots)) subject.mount(name, specs);
  });
  world.log.length = 0;

  await script({
    ...subject,
    ...world,
    createData: deferred,
    /** An update may have a `label`, data that it `needs`, and an `onCommit`. */
    update: (name, update) => subject.update(name, { label: ++updates, ...update }),
    async deliver(data) {
      data.ready = true;
      data.resolve();
      await data.promise;
      await data.promise;
      world.dispatch(null, () => world.note('data'));
    },
  });
  world.runSlices(Infinity);
  assert.deepEqual(app.errors, []);
  return world.log.join(' ');
}
