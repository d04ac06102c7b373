import assert from 'node:assert/strict';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../js/tools/shell.js';
import { installApp } from '../support/install.js';
import { runTool } from './toolboxes.js';

for (const [name, source] of Object.entries({ scheduler: '0.28.0', 'the package': undefined })) {
  test(`with ${name}, a delayed task runs after vi.clearAllTimers()`, () => {
    const app = installApp({ source });
    symlinkSync(join(root, 'node_modules/vitest'), join(app, 'node_modules/vitest'));
    cpSync(new URL('fixtures/vitest-suite.mjs', import.meta.url), join(app, 'app.test.mjs'));
    const command = ['vitest', 'run', '--reporter=json', '--testTimeout=60000'];
    const report = JSON.parse(runTool(root, command, app));
    assert.deepEqual([report.numPassedTests, report.numTotalTests], [6, 6]);
  });
}
