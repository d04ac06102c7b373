// `useJob`. What it shares with `useTask` is tested there.
// biome-ignore-all lint/correctness/noComponentHookFactories: each React has components of its own
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeOnEachReact, manualWork } from '../support/hooks.js';
import { drain, host, outcomeOf, tasks, turn, watch } from '../support/virtual-page.js';

const IDLE = { value: undefined, pending: false, progress: undefined, error: undefined };
const STARTING = { ...IDLE, pending: true };

describeOnEachReact(({ version, React, ReactDOM, show, useJob }) => {
  const h = React.createElement;

  /** Mounts a component. `expect` checks the state that it has committed after an action. */
  async function mount(work, wrap = (child) => child) {
    const job = { states: [] };
    const Button = React.memo(() => {
      const { start, cancel, ...state } = useJob(work);
      React.useLayoutEffect(() => {
        Object.assign(job, { start, cancel });
        job.states.push(state);
      });
    });
    const { root, render } = show((props) => wrap(h(Button), props));
    render();
    await drain();

    async function expect(action, state) {
      action();
      await drain(host.time + 500);
      assert.deepEqual(job.states.at(-1), state);
    }
    return Object.assign(job, { root, render, expect });
  }

  test('nothing runs until start, which calls the work at once and gives its result', async () => {
    const { runs, work } = manualWork();
    const { start, states, expect } = await mount(work);
    assert.deepEqual([runs, states.at(-1)], [[], IDLE]);
    const outcome = watch(start('a'));
    assert.equal(runs[0].query, 'a');
    await expect(() => {}, STARTING);
    await expect(() => runs[0].onProgress(1, 4), { ...STARTING, progress: 0.25 });
    await expect(() => runs[0].resolve('A'), { ...IDLE, value: 'A', progress: 0.25 });
    assert.deepEqual([outcome, runs.length], [{ value: 'A' }, 1]);
  });

  test('work that ends before the next render gives its result too', async () => {
    const { start, states } = await mount((_, ...args) => args);
    assert.deepEqual(await outcomeOf(start(1, 2)), { value: [1, 2] });
    assert.deepEqual(states.at(-1), { ...IDLE, value: [1, 2] });
  });

  test('a start during a run aborts it, and nothing more is taken from it', async () => {
    const { runs, work } = manualWork();
    const { start, expect } = await mount(work);
    const first = watch(start('a'));
    await expect(() => runs[0].onProgress(1, 2), { ...STARTING, progress: 0.5 });
    await expect(() => start('b'), STARTING);
    assert.deepEqual([first, runs[0].signal.aborted], [{ value: undefined }, true]);
    await expect(() => runs[0].onProgress(2, 2) ?? runs[0].resolve('stale'), STARTING);
    await expect(() => runs[1].resolve('B'), { ...IDLE, value: 'B' });
  });

  test('a cancel is no error, keeps the last value, and allows a new start', async () => {
    const { runs, work } = manualWork();
    const { start, cancel, expect } = await mount(work);
    await expect(cancel, IDLE);
    await expect(() => start() && runs[0].resolve('A'), { ...IDLE, value: 'A' });
    const cancelled = watch(start());
    await expect(() => runs[1].onProgress(1, 2), { ...STARTING, value: 'A', progress: 0.5 });
    await expect(cancel, { ...IDLE, value: 'A' });
    assert.deepEqual([cancelled, runs[1].signal.aborted], [{ value: undefined }, true]);
    await expect(() => runs[1].reject(runs[1].signal.reason), { ...IDLE, value: 'A' });
    await expect(() => start() && runs[2].resolve('C'), { ...IDLE, value: 'C' });
  });

  test('an error is state until the next start, and start resolves to undefined', async () => {
    const error = new Error('broken');
    const { start, cancel, expect } = await mount((_, work) => work());
    await expect(() => start(() => 'A'), { ...IDLE, value: 'A' });
    for (const work of [() => assert.fail(error), () => Promise.reject(error)]) {
      assert.deepEqual(await outcomeOf(start(work)), { value: undefined });
      await expect(cancel, { ...IDLE, value: 'A', error });
      await expect(() => start(() => new Promise(() => {})), { ...STARTING, value: 'A' });
      await expect(cancel, { ...IDLE, value: 'A' });
    }
  });

  test('unmounting closes a generator, and later starts do nothing', async () => {
    const log = [];
    const { start, root } = await mount(function* (_, name) {
      try {
        for (log.push(name); ; ) yield host.spend(1);
      } finally {
        log.push('closed');
      }
    });
    const both = watch(start('first').then(() => start('second')));
    for (let slice = 0; slice < 5; slice++) await turn();
    root.unmount();
    await drain();
    assert.deepEqual([log, both], [['first', 'closed'], { value: undefined }]);
  });

  test('start and cancel keep their identity, and use the last committed function', async () => {
    const functions = new Set();
    const never = new Promise(() => {});
    function Button({ text }) {
      const { start, cancel } = useJob(() => text);
      React.useEffect(() => void functions.add(start).add(cancel));
      if (text === 'suspends') throw never;
    }
    const { render } = show((props) => h(React.Suspense, null, h(Button, props)));
    const results = [];
    for (const text of ['a', 'b', 'suspends']) {
      React.startTransition(() => render({ text }));
      await drain();
      const [start] = functions;
      results.push((await outcomeOf(start())).value);
    }
    assert.deepEqual([results, functions.size], [['a', 'b', 'b'], 2]);
  });

  for (const effect of ['useEffect', 'useLayoutEffect']) {
    for (const caller of ['the component', 'a child']) {
      test(`${caller} can start it from ${effect}`, async () => {
        const { runs, work } = manualWork();
        function useStart({ start, query }) {
          React[effect](() => void start?.(query), [start, query]);
        }
        const Child = (props) => useStart(props);
        const { container, render } = show(function Parent({ query }) {
          const { start, pending, value } = useJob(work);
          useStart(caller === 'a child' ? {} : { start, query });
          const child = caller === 'a child' && h(Child, { start, query });
          return h('p', null, pending ? 'pending' : value, child);
        });
        for (const query of 'ab') {
          render({ query });
          await drain();
          const live = runs.filter(({ signal }) => !signal.aborted);
          assert.deepEqual([container.textContent, live.length], ['pending', 1]);
          live[0].resolve(live[0].query);
          await drain();
          assert.equal(container.textContent, query);
        }
      });
    }
  }

  test('a large result is rendered in slices, and unread progress causes no render', async () => {
    const Row = () => host.spend(0.25) ?? 'x';
    const commits = [];
    let job;
    const { container, render } = show(function Rows() {
      job = useJob((context) => tasks.map(Array(300), (_, key) => host.spend(1) ?? key, context));
      React.useLayoutEffect(() => void commits.push(job.pending));
      return job.value?.map((key) => h(Row, { key }));
    });
    render();
    await drain();
    commits.length = 0;
    job.start();
    assert.ok(Math.max(...(await drain())) <= 5.5);
    assert.deepEqual([container.textContent.length, commits], [300, [true, false]]);
  });

  test('on a server it is not pending, and a wrong argument is named', () => {
    const renderWith = (work) => ReactDOM.renderToString(h(() => `${useJob(work).pending}`));
    assert.equal(renderWith(assert.fail), 'false');
    assert.throws(() => renderWith({}), /^TypeError: useJob: work must be a function/);
  });

  if (version < 19) return;
  test("as a form's action, it shows that it is pending, and its progress", async () => {
    const { runs, work } = manualWork();
    const { start, expect } = await mount(work);
    await expect(() => React.startTransition(() => start()), STARTING);
    await expect(() => runs[0].onProgress(1, 1), { ...STARTING, progress: 1 });
    await expect(() => runs[0].resolve('A'), { ...IDLE, value: 'A', progress: 1 });
  });

  test('unmounting aborts a run that was started in a hidden Activity', async () => {
    const { runs, work } = manualWork();
    const job = await mount(work, (child, props) => h(React.Activity, props, child));
    job.render({ mode: 'hidden' });
    await drain();
    const outcome = watch(job.start());
    job.root.unmount();
    await drain();
    assert.deepEqual([runs[0].signal.aborted, outcome], [true, { value: undefined }]);
  });

  test('a hidden Activity cancels the run', async () => {
    const { runs, work } = manualWork();
    const job = await mount(work, (child, props) => h(React.Activity, props, child));
    await job.expect(job.start, STARTING);
    job.render({ mode: 'hidden' });
    await drain();
    assert.equal(runs[0].signal.aborted, true);
    await job.expect(job.render, IDLE);
    await job.expect(() => job.start() && runs[1].resolve('B'), { ...IDLE, value: 'B' });
  });
});
