import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { npmBin, root, run } from '../../js/tools/shell.js';
import { entries } from '../support/entries.js';
import { installApp } from '../support/install.js';

test("an app's tests pass under Jest with jsdom, with real timers, fake ones and the mock", () => {
  const app = installApp();
  cpSync(new URL('fixtures/jest-suite.cjs', import.meta.url), join(app, 'app.test.js'));
  writeFileSync(join(app, 'entries.json'), JSON.stringify(entries('scheduler')));
  const flags = [
    `--env=${join(root, 'node_modules/jest-environment-jsdom')}`,
    `--cacheDirectory=${join(app, '.cache')}`,
    '--testTimeout=60000',
    '--json',
  ];
  const report = JSON.parse(run(npmBin('jest'), flags, { cwd: app, timeout: 120_000 }));
  assert.deepEqual([report.numPassedTests, report.numTotalTests], [5, 5]);
});
