// Metro's bundles, run among stand-ins for React Native's globals. No device is involved.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { installApp } from '../support/install.js';
import { runTool, toolbox } from './toolboxes.js';

const tools = await toolbox('babel');
const app = installApp({ inside: tools });
cpSync(new URL('fixtures/exercise.cjs', import.meta.url), join(app, 'exercise.js'));
writeFileSync(
  join(app, 'index.js'),
  `import * as Scheduler from 'scheduler';
  import * as tasks from 'scheduler/tasks';
  import exercise from './exercise';
  report({ Scheduler, required: require('scheduler'), tasks, exercise });`,
);
writeFileSync(
  join(app, 'babel.config.js'),
  "module.exports = { presets: ['module:@react-native/babel-preset'] };",
);

/** React Native's settings for Metro. It has read `exports` by default since version 0.79. */
function bundle(readsExports) {
  const config = {
    projectRoot: app,
    watchFolders: [app, join(tools, 'node_modules')],
    cacheStores: [],
    maxWorkers: 1,
    fileMapCacheDirectory: app,
    resolver: {
      useWatchman: false,
      resolverMainFields: ['react-native', 'browser', 'main'],
      unstable_conditionNames: ['react-native'],
      unstable_enablePackageExports: readsExports,
    },
  };
  writeFileSync(join(app, 'metro.config.js'), `module.exports = ${JSON.stringify(config)};`);
  runTool(tools, ['metro', 'build', 'index.js', '--platform=ios', '--out=bundle.js'], app);
  return readFileSync(join(app, 'bundle.js'), 'utf8');
}

/** As in an app, there is no WebAssembly, and `setImmediate` is a microtask. */
function start(code, more) {
  let loaded;
  runInNewContext(code, {
    WebAssembly: undefined,
    navigator: { product: 'ReactNative' },
    setImmediate: queueMicrotask,
    ...{ AbortController, clearTimeout, console, performance, queueMicrotask, setTimeout },
    report: (modules) => {
      loaded = modules;
    },
    ...more,
  });
  return loaded;
}

const PRIORITIES = ['Immediate', 'UserBlocking', 'Normal', 'Low', 'Idle'];
const HANDED_OVER = [
  ...PRIORITIES.map((name) => `${name}Priority`),
  ...['scheduleCallback', 'cancelCallback', 'getCurrentPriorityLevel'],
  ...['shouldYield', 'requestPaint', 'now'],
].map((name) => `unstable_${name}`);

/** Whether a timer fires while a job is running. The job ends when it has, or else gives up. */
function letsTimersIn({ run }) {
  let fired = false;
  return run(function* job() {
    setTimeout(() => {
      fired = true;
    });
    for (const end = performance.now() + 5000; !fired && performance.now() < end; ) yield;
    return fired;
  });
}

for (const readsExports of [true, false]) {
  describe(`Metro ${readsExports ? 'with' : 'without'} support for exports`, () => {
    const code = bundle(readsExports);

    test("the main entry hands over to the app's scheduler, and jobs yield", async () => {
      const nativeRuntimeScheduler = Object.fromEntries(HANDED_OVER.map((name) => [name, {}]));
      const { Scheduler, required, tasks } = start(code, { nativeRuntimeScheduler });
      for (const name of HANDED_OVER) {
        assert.equal(Scheduler[name], nativeRuntimeScheduler[name], name);
        assert.equal(required[name], nativeRuntimeScheduler[name], name);
      }
      assert.equal(await letsTimersIn(tasks), true);
    });

    test('in an app without a scheduler, every entry works and jobs yield', async () => {
      const { exercise, tasks } = start(code);
      assert.equal(await exercise(), 'js');
      assert.equal(await letsTimersIn(tasks), true);
    });
  });
}
