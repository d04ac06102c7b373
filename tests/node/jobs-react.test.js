// Jobs beside React, which renders on the page's queue and its virtual clock.
// biome-ignore-all lint/correctness/noComponentHookFactories: each React has components of its own
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { JSDOM } from 'jsdom';
import { loadReact } from '../support/load-react.js';
import { drain, host, tasks, turn, watch } from '../support/virtual-page.js';

const { window } = new JSDOM();
const range = (length) => Array.from({ length }, (_, index) => index);

for (const version of [18, 19]) {
  const { React, ReactDOM } = loadReact(version, window);
  const h = React.createElement;

  /** An app with a progress bar, and a list of 20 rows that take 1 ms each to render. */
  async function mount(onListCommit) {
    const app = {};
    function Row() {
      host.spend(1);
      return null;
    }
    function Bar() {
      const [progress, setProgress] = React.useState(0);
      app.setProgress = setProgress;
      return h('progress', { value: progress });
    }
    function List() {
      const [rows, setRows] = React.useState(0);
      app.showRows = setRows;
      React.useLayoutEffect(() => void (rows && onListCommit()), [rows]);
      return range(rows).map((key) => h(Row, { key }));
    }
    ReactDOM.createRoot(window.document.createElement('div')).render(h('p', {}, h(Bar), h(List)));
    await drain();
    return app;
  }

  test(`React ${version}: a transition commits while a loop moves a progress bar`, async () => {
    let reached = 0;
    let committedAt;
    const app = await mount(() => {
      committedAt = reached;
    });
    const loop = watch(
      tasks.forEach(range(500), (item) => {
        reached = item;
        host.spend(1);
        app.setProgress(item);
        if (item === 20) React.startTransition(() => app.showRows(20));
      }),
    );
    const turns = await drain();
    assert.deepEqual(loop, { value: undefined });
    assert.ok(committedAt <= 40, `at item ${committedAt}`);
    assert.ok(Math.max(...turns) <= 10);
  });

  for (const [age, turns] of [
    ['have each had a turn', 200],
    ['have run for longer than their timeout', 2000],
  ]) {
    test(`React ${version}: a render does not wait for 200 long jobs that ${age}`, async () => {
      let committed = false;
      const app = await mount(() => {
        committed = true;
      });
      const controller = new AbortController();
      function* endless() {
        for (;;) yield host.spend(1);
      }
      for (let job = 0; job < 200; job++) watch(tasks.run(endless, { signal: controller.signal }));
      for (let slice = 0; slice < turns; slice++) await turn();
      const start = host.time;
      app.showRows(1);
      while (!committed) await turn();
      controller.abort();
      assert.ok(host.time - start < 15, `${host.time - start} ms`);
    });
  }
}
