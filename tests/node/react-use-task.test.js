// `useTask` in React's development builds, which render on the page's queue and its virtual clock.
// biome-ignore-all lint/correctness/noComponentHookFactories: each React has components of its own
import assert from 'node:assert/strict';
import { afterEach, beforeEach, describe, mock, test } from 'node:test';
import { JSDOM } from 'jsdom';
import { loadReact } from '../support/load-react.js';
import { drain, host, microtasks, tasks, turn } from '../support/virtual-page.js';

const { window } = new JSDOM();
const STARTING = { value: undefined, pending: true, progress: undefined, error: undefined };
const settled = (fields) => ({ ...STARTING, pending: false, ...fields });

const complaints = mock.method(console, 'error', () => {});
beforeEach(() => complaints.mock.resetCalls());
afterEach(() => assert.deepEqual(complaints.mock.calls, []));

/** Work that the test ends by hand. */
function manualWork() {
  const runs = [];
  const work = (context, query) =>
    new Promise((resolve, reject) => runs.push({ ...context, query, resolve, reject }));
  return { runs, work };
}

function suite(version, isStrict) {
  const { React, ReactDOM, useTask } = loadReact(version, window);
  const h = React.createElement;
  const Mode = isStrict ? React.StrictMode : React.Fragment;

  /** Mounts a component. `states` gets what the hook returned, for each commit. */
  async function mount(work, wrap = (child) => child, options = undefined) {
    const states = [];
    function Search({ query }) {
      const state = useTask((context) => work(context, query), [query], options);
      React.useLayoutEffect(() => void states.push(state));
      return null;
    }
    const root = ReactDOM.createRoot(window.document.createElement('div'));
    const render = (query, props) => root.render(h(Mode, null, wrap(h(Search, { query }), props)));
    render('a');
    while (states.length === 0) await turn();
    return { states, root, render };
  }

  async function after(action, states) {
    action();
    await drain();
    return states.at(-1);
  }

  test('it is pending, shows the progress of a job, and then has the value', async () => {
    const slowly = (_, index) => host.spend(1) ?? index;
    const { states } = await mount((context) => tasks.map(Array(100), slowly, context));
    assert.ok(Math.max(...(await drain())) <= 5);
    assert.deepEqual(states[0], STARTING);
    assert.deepEqual(states.at(-1), settled({ value: [...Array(100).keys()], progress: 1 }));
    const shares = states.filter((state) => state.pending).map((state) => state.progress);
    const between = shares.filter((share) => share > 0 && share < 1);
    assert.ok(between.length >= 4, `${shares}`);
    assert.deepEqual(between, between.toSorted());
  });

  test('new deps abort the run, and the last value stays from their first render', async () => {
    const { runs, work } = manualWork();
    const { states, render } = await mount(work);
    await drain();
    runs.at(-1).onProgress(1, 2);
    await after(() => runs.at(-1).resolve('A'), states);
    const count = runs.length;
    assert.deepEqual(
      await after(() => render('a'), states),
      settled({ value: 'A', progress: 0.5 }),
    );
    assert.equal(runs.length, count, 'the same deps start nothing');

    states.length = 0;
    await after(() => render('b'), states);
    await after(() => render('a'), states);
    assert.deepEqual(states, Array(2).fill({ ...STARTING, value: 'A' }));
    const live = runs.filter(({ signal }) => !signal.aborted);
    assert.deepEqual(live, [runs.at(-1)]);
  });

  test('nothing is taken from a superseded run, in whichever order the runs end', async () => {
    const { runs, work } = manualWork();
    const { states, render } = await mount(work);
    await drain();
    for (const query of 'bcd') await after(() => render(query), states);
    const [latest, early, failing, ...late] = runs.toReversed();
    states.length = 0;
    await after(() => early.resolve('stale'), states);
    await after(() => failing.reject(new Error('stale')), states);
    await after(() => latest.resolve(latest.query), states);
    for (const run of late) await after(() => run.onProgress(1, 2) ?? run.resolve('stale'), states);
    assert.deepEqual(states, [settled({ value: 'd' })]);
  });

  test('nor from one that ends between the commit of new deps and its abort', async () => {
    const { runs, work } = manualWork();
    const { states, render } = await mount(work);
    await drain();
    const old = runs.at(-1);
    states.length = 0;
    render('b');
    while (states.length === 0) await turn();
    assert.equal(old.signal.aborted, false);
    assert.deepEqual(await after(() => old.resolve('stale'), states), STARTING);
  });

  test('a render that is never committed supersedes nothing', async () => {
    const { runs, work } = manualWork();
    const never = new Promise(() => {});
    function Data({ isMissing }) {
      if (isMissing) throw never;
      return null;
    }
    const { states, render } = await mount(work, (child, props) =>
      h(React.Suspense, null, child, h(Data, props)),
    );
    await after(() => React.startTransition(() => render('b', { isMissing: true })), states);
    assert.deepEqual(await after(() => runs.at(-1).resolve('A'), states), settled({ value: 'A' }));
  });

  test('an error, thrown or rejected, lasts until the next deps and keeps the value', async () => {
    const error = new Error('broken');
    const { states, render } = await mount((_, query) => {
      if (query === 'throws') throw error;
      return query === 'rejects' ? Promise.reject(error) : query;
    });
    await drain();
    for (const query of ['throws', 'rejects']) {
      states.length = 0;
      await after(() => render(query), states);
      assert.deepEqual(states, [{ ...STARTING, value: 'a' }, settled({ value: 'a', error })]);
    }
    assert.deepEqual(
      await after(() => render(assert.fail), states),
      settled({ value: assert.fail }),
    );
  });

  test('a generator is run in slices, and unmounting closes it', async () => {
    let open = 0;
    const { states, root, render } = await mount(function* (_, query) {
      open++;
      try {
        for (let step = 0; query !== 'a' || step < 20; step++) yield host.spend(1);
        return 'counted';
      } finally {
        open--;
      }
    });
    assert.equal(Math.max(...(await drain())), 5);
    assert.equal(states.at(-1).value, 'counted');
    render('endless');
    while (open === 0) await turn();
    root.unmount();
    await drain();
    assert.equal(open, 0);
  });

  test('progress is from 0 to 1, or undefined', async () => {
    const { runs, work } = manualWork();
    const { states } = await mount(work);
    await drain();
    for (const [done, total, share] of [
      [1, 4, 0.25],
      [5, undefined, undefined],
      [5, 4, 1],
      [5, null, undefined],
      [-1, 4, 0],
      [5, 0, undefined],
      [0, 0, 1],
      [NaN, 4, undefined],
      [2, '4', 0.5],
    ]) {
      const { progress } = await after(() => runs.at(-1).onProgress(done, total), states);
      assert.equal(progress, share, `${done} of ${total}`);
    }
  });

  test('on a server nothing runs, and hydration starts the work', async () => {
    const { runs, work } = manualWork();
    function Status() {
      const { pending, value } = useTask(work, []);
      return h('p', null, pending ? 'pending' : value);
    }
    const app = h(Mode, null, h(Status));
    const container = window.document.createElement('div');
    container.innerHTML = ReactDOM.renderToString(app);
    assert.deepEqual([container.textContent, await drain(), runs], ['pending', [], []]);
    ReactDOM.hydrateRoot(container, app);
    await drain();
    runs.at(-1).resolve('done');
    await drain();
    assert.equal(container.textContent, 'done');
  });

  test('with finish, a run gives its outcome, and then only the newest deps run', async () => {
    const { runs, work } = manualWork();
    const { states, root, render } = await mount(work, undefined, { finish: true });
    await drain();
    runs.splice(0, runs.length - 1);
    for (const query of 'bc') await after(() => render(query), states);
    const expect = async (action, state) => assert.deepEqual(await after(action, states), state);
    await expect(() => runs[0].onProgress(1, 2), { ...STARTING, progress: 0.5 });
    await expect(() => runs[0].resolve('A'), { ...STARTING, value: 'A' });
    await expect(() => render('d'), { ...STARTING, value: 'A' });
    await expect(() => runs[1].reject('broken'), { ...STARTING, value: 'A', error: 'broken' });
    await expect(() => runs[2].resolve('D'), settled({ value: 'D' }));

    for (const query of 'ef') await after(() => render(query), states);
    await after(() => root.unmount(), states);
    await after(() => runs[3].resolve('late'), states);
    const ran = runs.map(({ query, signal }) => (signal.aborted ? `aborted ${query}` : query));
    assert.deepEqual(ran, ['a', 'c', 'd', 'aborted e']);
  });

  // As when one job of a `Promise.all` fails, and the other goes on.
  test('with finish, progress from a run that has ended does not unsettle a later run', async () => {
    const { runs, work } = manualWork();
    const { states, render } = await mount(work, undefined, { finish: true });
    await drain();
    const failed = runs.at(-1);
    await after(() => failed.reject('broken'), states);
    await after(() => render('b'), states);
    await after(() => runs.at(-1).resolve('B'), states);
    assert.deepEqual(await after(() => failed.onProgress(1, 2), states), settled({ value: 'B' }));
  });

  for (const name of ['yieldIfNeeded', 'afterPaint']) {
    test(`the context fits as the options of ${name}`, async () => {
      const { states } = await mount(async (context) => (await tasks[name](context)) ?? 'on');
      await drain();
      assert.deepEqual(states.at(-1), settled({ value: 'on' }));
    });
  }

  test('wrong arguments are named', () => {
    const renderWith = (...args) => ReactDOM.renderToString(h(() => useTask(...args)));
    assert.throws(() => renderWith(microtasks(), []), /^TypeError: useTask: work must be a func/);
    assert.throws(() => renderWith(() => {}), /^TypeError: useTask: deps must be an array/);
    assert.throws(() => renderWith(String, [], true), /^TypeError: useTask: options must be/);
  });

  if (version < 19) return;
  test('a hidden Activity aborts the work, which is pending again when it is shown', async () => {
    const { runs, work } = manualWork();
    const { states, render } = await mount(work, (child, props) => h(React.Activity, props, child));
    await drain();
    await after(() => runs.at(-1).resolve('A'), states);
    await after(() => render('a', { mode: 'hidden' }), states);
    assert.ok(runs.every(({ signal }) => signal.aborted));
    assert.deepEqual(await after(() => render('a'), states), { ...STARTING, value: 'A' });
    assert.deepEqual(await after(() => runs.at(-1).resolve('B'), states), settled({ value: 'B' }));
  });
}

for (const version of [18, 19]) {
  describe(`React ${version}`, () => suite(version, false));
  describe(`React ${version} in StrictMode`, () => suite(version, true));
}
