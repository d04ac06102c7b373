import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { serve } from '../../js/tools/serve.js';
import { root, which } from '../../js/tools/shell.js';

const folder = mkdtempSync(join(tmpdir(), 'slicewise-tools-'));
after(() => rmSync(folder, { recursive: true }));

/** Runs Node with only these programs on the PATH. */
function nodeWith(programs, args, env = {}) {
  const bin = mkdtempSync(join(folder, 'bin-'));
  for (const name of programs) symlinkSync(which(name), join(bin, name));
  return spawnSync(process.execPath, args, {
    cwd: root,
    env: { PATH: bin, ...env },
    encoding: 'utf8',
  });
}

test('the build prefers Emscripten, then wasi-sdk', () => {
  const sdk = join(folder, 'sdk');
  mkdirSync(join(sdk, 'share/cmake'), { recursive: true });
  writeFileSync(join(sdk, 'share/cmake/wasi-sdk.cmake'), '');
  const find = "import('./js/tools/toolchains.js').then((t) => console.log(t.findToolchain()))";
  const found = (programs) =>
    nodeWith(programs, ['-e', find], { WASI_SDK_PATH: sdk }).stdout.trim();
  assert.equal(found(['emcc', 'em-config']), 'emscripten');
  assert.equal(found([]), 'wasi');
});

test('without a compiler or apt, each command says what to install', () => {
  const expected = {
    build: /No compiler for WebAssembly.*Emscripten/,
    start: /No compiler for WebAssembly.*Emscripten/,
    test: /Install these.*emscripten.*clang-tidy.*chromium/s,
  };
  for (const [tool, message] of Object.entries(expected)) {
    const { status, stderr } = nodeWith(['cmake', 'make'], [`js/tools/${tool}.js`]);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});

test('without the npm packages, the build says how to get them', () => {
  const clone = join(folder, 'clone');
  for (const path of ['package.json', 'js/tools']) {
    cpSync(join(root, path), join(clone, path), { recursive: true });
  }
  const { status, stderr } = spawnSync(process.execPath, [join(clone, 'js/tools/build.js')]);
  assert.equal(status, 1);
  assert.match(`${stderr}`, /^The npm packages are not installed.*npm ci/);
});

test('the server takes another port when its own is busy', async (t) => {
  writeFileSync(join(folder, 'index.html'), 'served');
  const first = await serve(folder);
  const second = await serve(folder, { port: Number(new URL(first.url).port) });
  t.after(() => [first.close(), second.close()]);
  assert.notEqual(second.url, first.url);
  assert.equal(await (await fetch(second.url)).text(), 'served');
});
