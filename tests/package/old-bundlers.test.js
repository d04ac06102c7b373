// Bundlers that lack `exports`, `imports`, new syntax or .cjs files. None gets a setting for us.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import { serve } from '../../js/tools/serve.js';
import { launch, openPage } from '../support/browser.js';
import { installApp } from '../support/install.js';
import { checkBuiltApp, writeApp, writePage } from '../support/react-app.js';
import { runTool, toolbox } from './toolboxes.js';

const [reactScripts, parcel, oldBundlers] = await Promise.all(
  ['react-scripts', 'parcel', 'old-bundlers'].map(toolbox),
);

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

/** An app with the page, the worker and `src/exercise.js`. */
function appFor(tools, fields) {
  const app = installApp({ inside: tools, ...fields });
  writeApp(app);
  cpSync(new URL('fixtures/exercise.cjs', import.meta.url), join(app, 'src/exercise.js'));
  return app;
}

/** Resolves to the `window.result` of a page that loads this script. */
async function resultOf(folder, script) {
  writePage(folder, script);
  const server = await serve(folder);
  try {
    const page = await openPage(browser, server.url);
    const result = await page.evaluate(() => window.result);
    assert.deepEqual(page.problems, []);
    return result;
  } finally {
    server.close();
  }
}

test('react-scripts 5 builds a page that renders', async () => {
  // Its own default, which it would otherwise ask about.
  const app = appFor(reactScripts, { browserslist: ['>0.2%', 'not dead', 'not op_mini all'] });
  mkdirSync(join(app, 'public'));
  const page = readFileSync(join(app, 'index.html'), 'utf8').replace(/<script.*/, '');
  writeFileSync(join(app, 'public/index.html'), page);
  const env = { DISABLE_ESLINT_PLUGIN: 'true', GENERATE_SOURCEMAP: 'false' };
  assert.match(
    runTool(reactScripts, ['react-scripts', 'build'], app, env),
    /Compiled successfully/,
  );
  await checkBuiltApp(browser, join(app, 'build'), 'wasm');
});

test('Parcel 2 builds a page that renders', async () => {
  const app = appFor(parcel);
  runTool(parcel, ['parcel', 'build', 'index.html', '--no-autoinstall', '--no-source-maps'], app);
  await checkBuiltApp(browser, join(app, 'dist'), 'wasm');
});

test('webpack 4 builds a page that renders and uses every entry', async () => {
  const app = appFor(oldBundlers);
  writeFileSync(
    join(app, 'src/index.js'),
    `import { loaded } from './entries.js';
    import exercise from './exercise.js';
    import { renderTransition } from './page.js';
    window.loaded = loaded;
    window.result = exercise().then(renderTransition);`,
  );
  const webpack = createRequire(join(app, 'package.json'))('webpack');
  assert.match(webpack.version, /^4\./);
  const options = { context: app, mode: 'production', output: { path: join(app, 'dist') } };
  const stats = await promisify(webpack)({ ...options, performance: false });
  const { errors, warnings } = stats.toJson();
  assert.deepEqual([...errors, ...warnings], []);
  assert.deepEqual(await resultOf(join(app, 'dist'), 'main.js'), {
    rows: 30,
    sliced: true,
    reactUsesOurQueue: true,
    engine: 'wasm',
    violations: [],
  });
});

test('Browserify builds a page that uses every entry', async () => {
  const app = appFor(oldBundlers);
  writeFileSync(join(app, 'src/index.js'), "window.result = require('./exercise.js')();");
  runTool(oldBundlers, ['browserify', 'src/index.js', '--outfile', 'main.js'], app);
  assert.equal(await resultOf(app, 'main.js'), 'wasm');
});
