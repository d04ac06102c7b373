// `useTask` in React's development builds, which render on the page's queue and its virtual clock.
// biome-ignore-all lint/correctness/noComponentHookFactories: each React has components of its own
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeOnEachReact, manualWork, window } from '../support/hooks.js';
import { drain, host, microtasks, tasks, turn, watch } from '../support/virtual-page.js';

const STARTING = { value: undefined, pending: true, progress: undefined, error: undefined };
const settled = (fields) => ({ ...STARTING, pending: false, ...fields });

describeOnEachReact(({ version, React, ReactDOM, Mode, show, useTask }) => {
  const h = React.createElement;

  /** Mounts a component. `states` gets what the hook returned, for each commit. */
  async function mount(work, wrap = (child) => child, options = undefined) {
    const states = [];
    function Search({ query }) {
      const state = { ...useTask((context) => work(context, query), [query], options) };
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

  test('a result whose render takes seconds is still rendered in slices', async () => {
    const Row = () => host.spend(1) ?? 'x';
    const { container, render } = show(function Rows() {
      const { value = [] } = useTask(() => [...Array(1500).keys()], []);
      return value.map((key) => h(Row, { key }));
    });
    render();
    assert.ok(Math.max(...(await drain())) <= 6);
    assert.equal(container.textContent.length, 1500);
  });

  test('keys that keep interrupting the render of a result never make it block', async () => {
    const Row = () => host.spend(1) ?? 'x';
    const Rows = React.memo(({ value = [] }) => value.map((key) => h(Row, { key })));
    const { container, render } = show(({ text }) =>
      h(Rows, { value: useTask(() => [...Array(200).keys()], [text]).value }),
    );
    for (let text = 0; text < 30; text++) {
      window.event = { type: 'keydown' };
      render({ text });
      window.event = undefined;
      for (let slice = 0; slice < 15; slice++) {
        const start = host.time;
        await turn();
        assert.ok(host.time - start <= 6);
      }
    }
    assert.equal(container.textContent, '', 'every render was interrupted');
    await drain();
    assert.equal(container.textContent.length, 200);
  });

  test('with finish, such keys do not keep the results off the screen', async () => {
    const shown = new Set();
    const Row = () => host.spend(1) ?? 'x';
    const Rows = React.memo(({ value }) => {
      React.useLayoutEffect(() => void shown.add(value), [value]);
      return Array.from({ length: 50 }, (_, key) => h(Row, { key }));
    });
    const { render } = show(({ text }) =>
      h(Rows, { value: useTask(() => text, [text], { finish: true }).value }),
    );
    render({ text: -1 });
    await drain(host.time);
    for (let text = 0; text < 100; text++) {
      window.event = { type: 'keydown' };
      render({ text });
      window.event = undefined;
      for (let slice = 0; slice < 3; slice++) await turn();
    }
    assert.ok(shown.size > 6, `${[...shown]}`);
  });

  test('once a result is committed or unmounted, no timer is left', async () => {
    for (const isUnmounted of [false, true]) {
      const { runs, work } = manualWork();
      const { root } = await mount(work);
      await drain();
      runs.at(-1).resolve('A');
      await microtasks();
      if (isUnmounted) root.unmount();
      await drain(host.time + 100);
      assert.equal(host.timers.size, 0);
    }
  });

  test('act(whenIdle) renders the result, and waits for no timer', async (t) => {
    globalThis.IS_REACT_ACT_ENVIRONMENT = true;
    t.after(() => delete globalThis.IS_REACT_ACT_ENVIRONMENT);
    const { container, render } = show(
      () => useTask((context) => tasks.map('abc', () => host.spend(9) ?? 'x', context), []).value,
    );
    React.act(() => render());
    const acted = watch(Promise.resolve(React.act(tasks.whenIdle)));
    await drain(host.time + 100);
    await microtasks();
    assert.deepEqual([acted, container.textContent], [{ value: undefined }, 'xxx']);
  });

  test('progress that is never read causes no render', async () => {
    async function commitsWith(optionsOf) {
      const commits = [];
      show(function Count() {
        const work = (context) => tasks.map(Array(200), () => host.spend(1), optionsOf(context));
        const { value } = useTask(work, []);
        React.useLayoutEffect(() => void commits.push(value?.length));
      }).render();
      await drain();
      return commits;
    }
    const withoutProgress = await commitsWith(({ signal }) => ({ signal }));
    assert.equal(withoutProgress.at(-1), 200);
    assert.deepEqual(await commitsWith((context) => context), withoutProgress);
  });

  for (const finish of [false, true]) {
    test(`a child that starts to read progress is up to date, finish: ${finish}`, async () => {
      const { runs, work } = manualWork();
      let open;
      const Details = React.memo(
        ({ task }) => {
          const [isOpen, setOpen] = React.useState(false);
          open = () => setOpen(true);
          return isOpen ? task.progress : 'closed';
        },
        // It has to tell the results of two renders apart.
        (before, now) => before.task.progress === now.task.progress,
      );
      const { container, render } = show(() => h(Details, { task: useTask(work, [], { finish }) }));
      const seen = [];
      const report = (done) => () => runs.at(-1).onProgress(done, 4);
      for (const action of [render, report(1), () => open(), report(2), report(3)]) {
        action();
        await drain();
        seen.push(container.textContent);
      }
      assert.deepEqual(seen, ['closed', 'closed', '0.25', '0.5', '0.75']);
    });

    test(`a large result is rendered in slices, finish: ${finish}`, async () => {
      const Row = () => host.spend(0.25) ?? 'x';
      const { container, render } = show(function Rows() {
        const { value = [] } = useTask(() => [...Array(300).keys()], [], { finish });
        return value.map((key) => h(Row, { key }));
      });
      render();
      assert.ok(Math.max(...(await drain())) <= 5.5);
      assert.equal(container.textContent.length, 300);
    });

    const LOOPS = {
      'its result': () => 'done',
      'its error': () => Promise.reject(new Error('broken')),
      'its progress': (context) => tasks.forEach(Array(100), () => host.spend(1), context),
    };
    for (const [cause, work] of Object.entries(LOOPS)) {
      test(`a dep that ${cause} renews gives an error, finish: ${finish}`, async () => {
        const signals = [];
        let state;
        const { render } = show(function Runaway({ rows = [] }) {
          const count = (context) => {
            // Ends the loop of a hook that does not.
            return signals.push(context.signal) < 200 ? work(context) : new Promise(() => {});
          };
          state = { ...useTask(count, ['text', rows], { finish }) };
        });
        render();
        await drain();
        assert.match(state.error.message, /^useTask: deps\[1\] is new in each render/);
        assert.equal(state.pending, false);
        assert.ok(signals.length <= 52 && signals.at(-1).aborted);
        if (!finish) assert.ok(signals.length >= 51);

        render({ rows: [] });
        await drain();
        assert.equal(state.pending, false);
        assert.equal(state.error?.message, cause === 'its error' ? 'broken' : undefined);
      });
    }
  }

  test('after that error, a render from outside tries the new deps', async () => {
    const { container, render } = show(function Runaway({ text }) {
      const { value, error } = useTask(() => text, [{ text }]);
      return `${value} ${error?.name}`;
    });
    for (const text of 'ab') {
      render({ text });
      await drain();
      assert.equal(container.textContent, `${text} Error`);
    }
  });

  test('two hooks that restart each other both stop', async () => {
    const { container, render } = show(function Runaways() {
      const quick = useTask(() => 1, [{}]);
      const slow = useTask(({ signal }) => tasks.run(() => 2, { signal, delay: 10 }), [{}]);
      return `${quick.error?.name} ${slow.error?.name}`;
    });
    render();
    await drain();
    assert.equal(container.textContent, 'Error Error');
  });

  /** Each gives the deps and the work of one frame. The frames come every 16 ms. */
  const ANIMATIONS = {
    'a number': (frame) => [[frame], () => frame],
    'a memoized function': (frame, memoized) => [[memoized], () => frame],
    'an object literal, with work that is too slow': () => [[{}], () => new Promise(() => {})],
    'an object literal, with work that restarts a few times a frame': () => [
      [{}],
      ({ signal }) => tasks.run(() => 1, { signal, delay: 5 }),
    ],
  };
  for (const [name, makeTask] of Object.entries(ANIMATIONS)) {
    test(`typing or an animation gives no such error: ${name}`, async () => {
      const errors = new Set();
      const { root, render } = show(function Animated({ frame }) {
        const memoized = React.useCallback(() => frame, [frame]);
        const [deps, work] = makeTask(frame, memoized);
        errors.add(useTask(work, deps).error);
      });
      for (let frame = 0; frame < 120; frame++) {
        render({ frame });
        await drain(host.time + 16);
      }
      root.unmount();
      assert.deepEqual([...errors], [undefined]);
    });
  }

  test("nor does one beside another component's progress", async () => {
    const errors = new Set();
    const { runs, work } = manualWork();
    const Sibling = React.memo(() => useTask(work, []).progress);
    const { render } = show(function Animated({ frame }) {
      errors.add(useTask(() => new Promise(() => {}), [{ frame }]).error);
      return h(Sibling);
    });
    for (let frame = 0; frame < 120; frame++) {
      render({ frame });
      runs.at(-1)?.onProgress(frame, 120);
      await drain();
    }
    assert.deepEqual([...errors], [undefined]);
  });

  test('nor does one whose every step is rendered together with progress', async () => {
    const errors = new Set();
    const { container, render } = show(function Animated() {
      const [point, setPoint] = React.useState({ x: 0 });
      async function step({ onProgress }) {
        await tasks.yieldIfNeeded();
        if (point.x === 120) return point.x;
        onProgress(0, 1);
        setPoint({ x: point.x + 1 });
        return new Promise(() => {});
      }
      const { value, error } = { ...useTask(step, [point]) };
      errors.add(error);
      return value;
    });
    render();
    await drain();
    assert.deepEqual([container.textContent, ...errors], ['120', undefined]);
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
  test('an async action holds the newest result back for only a second', async (t) => {
    const { runs, work } = manualWork();
    const { states, render } = await mount(work, undefined, { finish: true });
    await after(() => render('b'), states);
    React.startTransition(() => new Promise((resolve) => t.after(resolve)));
    const start = host.time;
    runs.at(-1).resolve('A');
    await drain(start);
    host.spend(600);
    runs.at(-1).resolve('B');
    await drain(start + 1001);
    assert.deepEqual(states.at(-1), settled({ value: 'B' }));
  });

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
});
