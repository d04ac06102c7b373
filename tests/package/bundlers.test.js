import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import * as vite from 'vite';
import webpack from 'webpack';
import { launch } from '../support/browser.js';
import { installApp } from '../support/install.js';
import {
  checkApp,
  checkBuiltApp,
  holdsWasm,
  STRICT_CSP,
  writeApp,
  writePage,
} from '../support/react-app.js';

const app = installApp();
const dist = join(app, 'dist');
writeApp(app);

const VITE_NO_WASM = { resolve: { conditions: ['no-wasm', ...vite.defaultClientConditions] } };
const WEBPACK_NO_WASM = { resolve: { conditionNames: ['no-wasm', '...'] } };

async function buildWithVite(config) {
  const warnings = [];
  const customLogger = vite.createLogger('error');
  customLogger.warn = customLogger.warnOnce = (message) => warnings.push(message);
  await vite.build({ root: app, logLevel: 'warn', customLogger, ...config });
  assert.deepEqual(warnings, []);
}

async function buildWithWebpack(config) {
  const options = { context: app, mode: 'production', output: { path: dist, clean: true } };
  const stats = await promisify(webpack)({ ...options, ...config });
  const { errors, warnings } = stats.toJson();
  // React alone brings a bundle close to the size that webpack warns of.
  const problems = [...errors, ...warnings].map(({ message }) => message);
  assert.deepEqual(
    problems.filter((text) => !/size limit|performance recommend/.test(text)),
    [],
  );
  writePage(dist, 'main.js');
}

const browsers = [];
before(async () => {
  for (const name of ['chromium', 'firefox']) browsers.push(await launch(name));
});
after(() => Promise.all(browsers.map((browser) => browser.close())));

for (const [name, build, noWasm] of [
  ['Vite', buildWithVite, VITE_NO_WASM],
  ['webpack', buildWithWebpack, WEBPACK_NO_WASM],
]) {
  test(`${name} builds the app with no configuration`, async () => {
    writeApp(app);
    await build({});
    assert.equal(holdsWasm(dist), true);
    for (const browser of browsers) await checkBuiltApp(browser, dist, 'wasm');
  });

  test(`${name} with the no-wasm condition bundles no wasm, and a CSP reports nothing`, async () => {
    // That entry is of no use without WebAssembly, and has no JavaScript engine.
    writeApp(app, 'scheduler/wasm');
    await build(noWasm);
    assert.equal(holdsWasm(dist), false);
    for (const browser of browsers) {
      assert.deepEqual(await checkBuiltApp(browser, dist, 'js', STRICT_CSP), []);
    }
  });
}

for (const [engine, config] of Object.entries({ wasm: {}, js: VITE_NO_WASM })) {
  test(`Vite's development server gives the app one queue, on the ${engine} engine`, async (t) => {
    // `vite.build` has set it to production for the whole process.
    process.env.NODE_ENV = 'development';
    const server = await vite.createServer({
      root: app,
      logLevel: 'error',
      server: { host: '127.0.0.1', port: 0 },
      ...config,
    });
    t.after(() => server.close());
    await server.listen();
    await checkApp(browsers[0], server.resolvedUrls.local[0], engine);
  });
}
