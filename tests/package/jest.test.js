import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { root } from '../../js/tools/shell.js';
import { entries } from '../support/entries.js';
import { installApp } from '../support/install.js';
import { runTool, toolbox } from './toolboxes.js';

/** What the manual of version 0.1 told users of Jest 27 and 28 to set. */
const FIRST_MAPPER = {
  '^#(.*)-engine$': '<rootDir>/node_modules/scheduler/dist/engines/$1.cjs',
  '^scheduler/(unstable_.*)$': '<rootDir>/node_modules/scheduler/dist/$1.cjs',
};

const [jest27, jest28] = await Promise.all(['jest-27', 'jest-28'].map(toolbox));

for (const [version, tools] of Object.entries({ 27: jest27, 28: jest28, 30: root })) {
  describe(`Jest ${version} with jsdom`, () => {
    const app = installApp();
    cpSync(new URL('fixtures/jest-suite.cjs', import.meta.url), join(app, 'app.test.js'));
    cpSync(new URL('fixtures/exercise.cjs', import.meta.url), join(app, 'exercise.js'));

    function check(spellings, config) {
      writeFileSync(join(app, 'entries.json'), JSON.stringify(spellings));
      const settings = {
        testEnvironment: join(tools, 'node_modules/jest-environment-jsdom'),
        cacheDirectory: join(app, '.cache'),
        testTimeout: 60_000,
        ...config,
      };
      const command = ['jest', '--json', '--no-watchman', `--config=${JSON.stringify(settings)}`];
      const report = JSON.parse(runTool(tools, command, app));
      assert.deepEqual([report.numPassedTests, report.numTotalTests], [7, 7]);
    }

    test("an app's tests pass on real timers, fake ones and the mock", () => {
      assert.match(runTool(tools, ['jest', '--version'], app), new RegExp(`^${version}\\.`));
      check(entries('scheduler'));
    });

    test('they also pass with the moduleNameMapper of version 0.1', () => {
      // That mapper never matched the spellings that end in .js.
      const spellings = entries('scheduler').filter((entry) => !entry.endsWith('.js'));
      check(spellings, { moduleNameMapper: FIRST_MAPPER });
    });
  });
}
