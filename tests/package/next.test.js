// Next.js has a copy of `scheduler` inside it, which an override cannot reach and an alias can.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { root } from '../../js/tools/shell.js';
import { launch, openPage, PATIENCE_MS } from '../support/browser.js';
import { installApp } from '../support/install.js';
import { runTool, toolEnv } from './toolboxes.js';

const FIXTURE = new URL('fixtures/next-app/', import.meta.url);

// Not in a toolbox, because webpack looks for the alias's target from inside Next.js's own folder.
const app = installApp({ dependencies: { next: '16.5.3' } });
cpSync(FIXTURE, app, { recursive: true });

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

/** Serves the built app until the test ends, and resolves to its address. */
async function startServer(t) {
  const args = ['start', '--hostname=127.0.0.1', '--port=0'];
  const options = { cwd: app, env: toolEnv(), stdio: ['ignore', 'pipe', 'inherit'] };
  const server = spawn(join(app, 'node_modules/.bin/next'), args, options);
  const exited = once(server, 'exit');
  t.after(() => server.kill('SIGKILL') && exited);
  let printed = '';
  for await (const text of server.stdout.iterator({ destroyOnReturn: false })) {
    printed += text;
    if (printed.includes('Ready')) return printed.match(/http:\/\/127\.0\.0\.1:\d+/)[0];
  }
  throw new Error(`Next.js did not start: ${printed}`);
}

for (const bundler of ['turbopack', 'webpack']) {
  test(`with ${bundler}, React runs on our queue, and a job runs in an edge route`, async (t) => {
    runTool(app, ['next', 'build', `--${bundler}`], app);
    const url = await startServer(t);
    const page = await openPage(browser, url);
    const result = await page.waitForFunction(() => window.result, { timeout: 120_000 });
    assert.deepEqual(await result.jsonValue(), { reactUsesOurQueue: true, engine: 'wasm' });
    assert.deepEqual(page.problems, []);
    assert.equal(await (await fetch(`${url}/edge`)).text(), 'Hello from a job');
  });
}

test('with cacheComponents, a job in a Server Component lets other requests in', async (t) => {
  rmSync(join(app, 'app'), { recursive: true });
  cpSync(new URL('fixtures/next-cached-app/', import.meta.url), app, { recursive: true });
  runTool(app, ['next', 'build'], app);
  const url = await startServer(t);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const page = fetch(url, { signal }).then((response) => response.text());
  const ping = async () => (await fetch(`${url}/ping`, { method: 'POST', signal })).json();
  while (!(await ping()));
  assert.match(await page, /The job let others in/);
});

test('the manual gives the configuration that is tested', () => {
  const [, recipe] = readFileSync(new URL('next.config.mjs', FIXTURE), 'utf8').split(/(?<=md\.)\n/);
  assert.ok(readFileSync(join(root, 'docs/scheduler.md'), 'utf8').includes(recipe));
});
