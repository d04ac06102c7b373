import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { root } from '../../js/tools/shell.js';
import { measure, medianRatio, summarise } from '../bench/measure.js';
import { startRuntime } from '../bench/runtimes.js';
import { TABLES } from '../bench/tables.js';

test('samples are summarised by their best and their median', () => {
  assert.deepEqual(summarise([10, 9, 100]), { best: 9, median: 10 });
  assert.deepEqual(summarise([4, 1, 2, 30]), { best: 1, median: 3 });
});

test('one lucky sample does not decide a ratio', () => {
  assert.equal(medianRatio([30, 60, 30], [20, 40, 10]), 1.5);
});

test('the chain is measured on each host of Node', async () => {
  const options = { rounds: 2, scale: 1, onTurn() {} };
  const rows = await measure(TABLES.chain, 'node', startRuntime('node'), options);
  assert.deepEqual(
    rows.map(({ work, samples, best }) => [work, samples.length, best > 0]),
    ['setTimeout', 'MessageChannel', 'setImmediate'].map((host) => [host, 2, true]),
  );
});

test('wrong arguments are refused by name', () => {
  const refusals = {
    chian: /no table "chian".*chain/,
    '--runtime=safari': /no runtime "safari"/,
    '--rounds=0': /--rounds takes/,
    '--jsn': /Unknown option '--jsn'/,
  };
  for (const [argument, message] of Object.entries(refusals)) {
    const { status, stderr } = spawnSync(process.execPath, ['tests/bench/run.js', argument], {
      cwd: root,
    });
    assert.equal(status, 1);
    assert.match(`${stderr}`, message);
    assert.doesNotMatch(`${stderr}`, /\n\s+at /);
  }
});
