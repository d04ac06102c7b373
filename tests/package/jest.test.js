import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { root } from '../../js/tools/shell.js';
import { entries } from '../support/entries.js';
import { installApp } from '../support/install.js';
import { runTool, toolbox } from './toolboxes.js';

const [jest27, jest28] = await Promise.all(['jest-27', 'jest-28'].map(toolbox));

for (const [version, tools] of Object.entries({ 27: jest27, 28: jest28, 30: root })) {
  describe(`Jest ${version} with jsdom`, () => {
    const app = installApp();
    cpSync(new URL('fixtures/jest-suite.cjs', import.meta.url), join(app, 'app.test.js'));
    cpSync(new URL('fixtures/exercise.cjs', import.meta.url), join(app, 'exercise.js'));
    writeFileSync(join(app, 'entries.json'), JSON.stringify(entries('scheduler')));

    test("an app's tests pass on real timers, fake ones and the mock", () => {
      assert.match(runTool(tools, ['jest', '--version'], app), new RegExp(`^${version}\\.`));
      const settings = {
        testEnvironment: join(tools, 'node_modules/jest-environment-jsdom'),
        cacheDirectory: join(app, '.cache'),
        testTimeout: 60_000,
      };
      const command = ['jest', '--json', '--no-watchman', `--config=${JSON.stringify(settings)}`];
      const report = JSON.parse(runTool(tools, command, app));
      assert.deepEqual([report.numPassedTests, report.numTotalTests], [7, 7]);
    });
  });
}
