// Requests that overlap on workerd, the runtime of Cloudflare Workers.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { installApp } from '../support/install.js';

const app = installApp({ dependencies: { workerd: '1.20261217.1' } });
const workerd = createRequire(join(app, 'package.json'))('workerd').default;
buildSync({
  stdin: {
    contents: readFileSync(new URL('worker.mjs', import.meta.url), 'utf8'),
    resolveDir: app,
  },
  bundle: true,
  format: 'esm',
  outfile: join(app, 'worker.js'),
});

const configFor = (date) => `
  using Workerd = import "/workerd/workerd.capnp";
  const config :Workerd.Config = (
    services = [(name = "main", worker = (
      modules = [(name = "worker", esModule = embed "worker.js")], compatibilityDate = "${date}"))],
    sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")]);`;

// The later date brings setImmediate, MessageChannel and WebAssembly.
for (const date of ['2024-01-01', '2026-12-01']) {
  test(`as of ${date}, each request gets its job's result, or the reason why not`, async (t) => {
    writeFileSync(join(app, 'config.capnp'), configFor(date));
    const stdio = ['ignore', 'inherit', 'inherit', 'pipe'];
    const server = spawn(workerd, ['serve', 'config.capnp', '--control-fd=3'], { cwd: app, stdio });
    t.after(() => server.kill('SIGKILL'));
    const { port } = JSON.parse((await once(server.stdio[3], 'data'))[0]);

    async function ask(work) {
      const response = await fetch(`http://127.0.0.1:${port}/${work}`, {
        method: 'POST',
        body: '[7]',
      });
      return response.ok ? response.json() : response.status;
    }
    const round = () =>
      Promise.all(['long', 'body', 'waits', 'yields', 'postedDelay', 'delay'].map(ask));
    for (const answers of await Promise.all(Array.from({ length: 5 }, round))) {
      for (const refusal of answers.splice(-2))
        assert.match(refusal, /^Error: A job cannot have a delay on workerd/);
      assert.deepEqual(answers, [1e6, [7], [1, 2, 3], 'done']);
    }
  });
}
