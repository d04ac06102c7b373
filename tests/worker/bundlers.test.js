// The manual's example, in an app that has installed the package and has no configuration.
import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { promisify } from 'node:util';
import * as vite from 'vite';
import webpack from 'webpack';
import { serve } from '../../js/tools/serve.js';
import { root, run } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';
import { pack, scratchFolder } from '../support/install.js';

const app = scratchFolder();
const dist = join(app, 'dist');
const htmlWith = (script) => `<!doctype html><link rel="icon" href="data:,">${script}</script>`;

writeFileSync(join(app, 'package.json'), '{ "private": true }');
run('npm', ['install', '--offline', '--no-audit', '--no-fund', pack()], { cwd: app });
cpSync(join(root, 'node_modules/diff'), join(app, 'node_modules/diff'), { recursive: true });
for (const file of ['worker.js', 'worker-client.js']) {
  cpSync(join(root, 'docs/examples/browser', file), join(app, 'src', file));
}
writeFileSync(
  join(app, 'src/index.js'),
  "import { compare } from './worker-client.js';\nwindow.compare = compare;\n",
);
writeFileSync(join(app, 'index.html'), htmlWith('<script type="module" src="/src/index.js">'));

const browsers = [await launch('chromium'), await launch('firefox')];
after(() => Promise.all(browsers.map((browser) => browser.close())));

async function checkApp(url) {
  for (const browser of browsers) {
    const page = await openPage(browser, url);
    const values = await page.evaluate(async () =>
      (await compare('a\nb\n', 'a\nc\n')).map(({ value }) => value),
    );
    assert.deepEqual([values, page.problems], [['a\n', 'b\n', 'c\n'], []]);
    await page.close();
  }
}

async function checkBuild(t) {
  const server = await serve(dist);
  t.after(() => server.close());
  await checkApp(server.url);
}

test("Vite's development server", async (t) => {
  const options = { root: app, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } };
  const server = await vite.createServer(options);
  t.after(() => server.close());
  await server.listen();
  await checkApp(server.resolvedUrls.local[0]);
});

test("Vite's build", async (t) => {
  const customLogger = vite.createLogger('error');
  const warn = t.mock.method(customLogger, 'warn');
  await vite.build({ root: app, logLevel: 'warn', customLogger });
  assert.deepEqual(warn.mock.calls, []);
  await checkBuild(t);
});

test('webpack 5', async (t) => {
  const options = { context: app, mode: 'production', output: { path: dist, clean: true } };
  const { errors, warnings } = (await promisify(webpack)(options)).toJson();
  assert.deepEqual([...errors, ...warnings], []);
  writeFileSync(join(dist, 'index.html'), htmlWith('<script src="main.js">'));
  await checkBuild(t);
});
