import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { entries } from '../support/entries.js';

/** Loads every entry, both ways, and runs tasks. Counts each use of `WebAssembly` meanwhile. */
const PROGRAM = `
  const { WebAssembly: real } = globalThis;
  const entries = ${JSON.stringify(entries())};
  (async () => {
    // Node compiles a lexer of its own for the first import of CommonJS.
    await import('scheduler');
    let uses = 0;
    if (real) Object.defineProperty(globalThis, 'WebAssembly', { get: () => (uses++, real) });
    for (const entry of entries) require(entry), await import(entry);

    const order = [];
    for (const scheduler of [require('slicewise'), require('slicewise/create').createScheduler()]) {
      await new Promise((resolve) => {
        scheduler.unstable_scheduleCallback(5, resolve, { delay: 1 });
        for (const level of [4, 1, 3]) scheduler.unstable_scheduleCallback(level, () => order.push(level));
      });
    }
    console.log(JSON.stringify({ uses, order, ...require('slicewise/tasks').getEngine() }));
  })();
`;

async function runWith(...flags) {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [...flags, '--input-type=commonjs', '--eval', PROGRAM],
    { cwd: new URL('.', import.meta.url), env: { ...process.env, NODE_OPTIONS: '' } },
  );
  const result = JSON.parse(stdout);
  assert.deepEqual(result.order, [1, 3, 4, 1, 3, 4]);
  return result;
}

test('by default the entries use WebAssembly', async () => {
  const { uses, name } = await runWith();
  assert.ok(uses > 0);
  assert.equal(name, 'wasm');
});

test('under the no-wasm condition no entry so much as looks at WebAssembly', async () => {
  const { uses, name, reason } = await runWith('--conditions=no-wasm');
  assert.deepEqual({ uses, name }, { uses: 0, name: 'js' });
  assert.match(reason, /no-wasm/);
});

test('under --jitless, which has no WebAssembly, every entry loads and tasks run', async () => {
  const { name, reason } = await runWith('--jitless');
  assert.equal(name, 'js');
  assert.match(reason, /WebAssembly/);
});

test('without atob, the JavaScript engine runs', async () => {
  const { name, reason } = await runWith('--import=data:text/javascript,delete globalThis.atob');
  assert.equal(name, 'js');
  assert.match(reason, /atob/);
});
