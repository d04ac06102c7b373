// pnpm and Yarn, set up as the manual says. Both can make several instances of one package.
import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { run, writeFile } from '../../js/tools/shell.js';
import { appDependencies, pack, scratchFolder } from '../support/install.js';
import { runTool, toolbox } from './toolboxes.js';

const SOURCE = 'file:./slicewise.tgz';
const registry = run('npm', ['config', 'get', 'registry']).trim();

/** An app with react-dom, a package with a peer range on `scheduler`, and a library without React. */
function makeApp(fields) {
  const app = scratchFolder();
  cpSync(pack(), join(app, 'slicewise.tgz'));
  const library = { name: 'library', version: '1.0.0', dependencies: { scheduler: '^0.28.0' } };
  writeFile(join(app, 'library/package.json'), JSON.stringify(library));
  writeFile(join(app, 'library/index.js'), "module.exports = require('scheduler');");
  const dependencies = {
    ...appDependencies({ source: SOURCE }),
    'use-context-selector': '2.0.0',
    library: 'file:./library',
  };
  writeFile(join(app, 'package.json'), JSON.stringify({ private: true, dependencies, ...fields }));
  writeFile(join(app, 'check.js'), `(${reportQueues})();`);
  return app;
}

/** Runs in the app. */
async function reportQueues() {
  const ours = require('scheduler');
  const seenBy = (name) => require('node:module').createRequire(require.resolve(name))('scheduler');
  const others = ['react-dom', 'use-context-selector', 'library'].map(seenBy);
  const report = {
    engine: require('scheduler/tasks').getEngine().name,
    oneQueue: [...others, (await import('scheduler')).default].map((other) => other === ours),
    hook: typeof require('scheduler/react').useTask,
  };
  console.log(JSON.stringify(report));
}

function check(printed) {
  const oneQueue = [true, true, true, true];
  assert.deepEqual(JSON.parse(printed), { engine: 'wasm', oneQueue, hook: 'function' });
}

test('strict pnpm accepts the package for a peer range, and the app has one queue', async () => {
  const app = makeApp();
  writeFileSync(join(app, 'pnpm-workspace.yaml'), `overrides:\n  scheduler: ${SOURCE}\n`);
  const flags = ['--strict-peer-dependencies', `--store-dir=${scratchFolder()}`];
  runTool(await toolbox('pnpm'), ['pnpm', 'install', '--no-frozen-lockfile', ...flags], app);
  check(run(process.execPath, ['check.js'], { cwd: app }));
});

test('with Yarn 1 the app has one queue', async () => {
  const app = makeApp({ resolutions: { scheduler: SOURCE } });
  writeFileSync(join(app, '.yarnrc'), `registry "${registry}"\ndisable-self-update-check true\n`);
  const command = ['yarn', 'install', '--non-interactive', `--cache-folder=${scratchFolder()}`];
  runTool(await toolbox('yarn-1'), command, app);
  check(run(process.execPath, ['check.js'], { cwd: app }));
});

test("with Yarn 4 and Plug'n'Play the app has one queue", async () => {
  const app = makeApp({ resolutions: { scheduler: SOURCE } });
  // Yarn makes an instance of a package for each set of peers that it is given, and React is one.
  const extension = 'packageExtensions:\n  library@*:\n    peerDependencies:\n      react: "*"\n';
  writeFileSync(join(app, '.yarnrc.yml'), extension);
  const tools = await toolbox('yarn-4');
  const env = {
    YARN_NPM_REGISTRY_SERVER: registry,
    YARN_GLOBAL_FOLDER: scratchFolder(),
    YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
  };
  runTool(tools, ['yarn', 'install'], app, env);
  check(runTool(tools, ['yarn', 'node', 'check.js'], app, env));
});
