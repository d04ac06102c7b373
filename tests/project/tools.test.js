import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { serve } from '../../js/tools/serve.js';
import { root, which, writeFile } from '../../js/tools/shell.js';

const folder = mkdtempSync(join(tmpdir(), 'slicewise-tools-'));
after(() => rmSync(folder, { recursive: true }));

/** Runs Node with only these programs on the PATH, and these shell scripts as stand-ins. */
function nodeWith(programs, args, env = {}, standIns = {}) {
  const bin = mkdtempSync(join(folder, 'bin-'));
  for (const name of programs) symlinkSync(which(name), join(bin, name));
  for (const [name, script] of Object.entries(standIns)) {
    writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  return spawnSync(process.execPath, args, {
    cwd: root,
    env: { PATH: bin, ...env },
    encoding: 'utf8',
  });
}

/** A stand-in for wasi-sdk, each of whose toolchain files says its name. */
function wasiSdk(...files) {
  const sdk = mkdtempSync(join(folder, 'sdk-'));
  for (const file of files) writeFile(join(sdk, 'share/cmake', file), `message(${file})`);
  return { WASI_SDK_PATH: sdk };
}

function toolchainWith(programs, env) {
  const find = "import('./js/tools/toolchains.js').then((t) => console.log(t.findToolchain()))";
  return nodeWith(programs, ['-e', find], env).stdout.trim();
}

test('the build prefers Emscripten, then wasi-sdk', () => {
  const sdk = wasiSdk('wasi-sdk.cmake');
  assert.equal(toolchainWith(['emcc', 'em-config'], sdk), 'emscripten');
  assert.equal(toolchainWith([], sdk), 'wasi');
});

test("wasi-sdk's file for wasm32-wasip1 is used in every release that has it", () => {
  const [old, p1] = ['wasi-sdk.cmake', 'wasi-sdk-p1.cmake'];
  for (const files of [[old], [p1, old], [p1]]) {
    const env = wasiSdk(...files);
    assert.equal(toolchainWith([], env), 'wasi');
    const { stderr } = spawnSync(which('cmake'), ['-P', 'src/cmake/wasi.cmake'], {
      cwd: root,
      env,
    });
    assert.equal(`${stderr}`.trim(), files[0]);
  }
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

/** The Debian packages that `npm test -- ...suites` asks for on a machine with no tools. */
const asksFor = (...suites) =>
  nodeWith([], ['js/tools/test.js', ...suites]).stderr.match(/(?<=: ).+/g);

test('a suite asks only for its own tools', () => {
  assert.deepEqual(asksFor('node'), ['cmake', 'make', 'emscripten']);
  assert.doesNotMatch(`${asksFor('c')}`, /emscripten|chromium|firefox|clang-tidy/);
});

test('"slow" stands for the slow suites, which the plain command leaves out', () => {
  // Only the slow suite `package` needs Git.
  assert.ok(asksFor('slow').includes('git'));
  assert.ok(!asksFor().includes('git'));
});

test('a package that apt knows but cannot install does not stop the others', () => {
  const standIns = {
    // As on Ubuntu.
    'apt-cache': `case "$2" in firefox-esr) echo "  Candidate: (none)";; *) echo "  Candidate: 1";; esac`,
    'apt-get': `case "$*" in *firefox-esr*) exit 100;; *install*cmake*) : > "$PATH/cmake";; esac`,
    sudo: 'shift; exec "$@"',
  };
  const setUp = `import('./js/tools/setup.js').then(({ requireTools, tools }) =>
    requireTools(tools.cmake, { ...tools.firefox, found: () => false }))
    .catch((error) => console.log(error.message))`;
  const { stdout } = nodeWith(['env'], ['-e', setUp], {}, standIns);
  assert.match(stdout, /^Install these, then try again:\n {2}Firefox.*\n$/);
});

test("on macOS the browsers are found among the user's applications", () => {
  const HOME = mkdtempSync(join(folder, 'home-'));
  writeFile(join(HOME, 'Applications/Google Chrome.app/Contents/MacOS/Google Chrome'), '');
  writeFile(join(HOME, 'Applications/Firefox.app/Contents/MacOS/firefox'), '');
  const find = `import('./js/tools/setup.js').then((setup) =>
    console.log(setup.findChromium(), setup.findFirefox()))`;
  const { stdout } = nodeWith([], ['-e', find], { HOME });
  assert.match(stdout, /\/Applications\/.*Chrom.* \/.*Applications\/Firefox\.app\/.*firefox\n$/);
});

test('on Windows each command says that building needs WSL', () => {
  const pretend = "data:text/javascript,Object.defineProperty(process,'platform',{value:'win32'})";
  for (const tool of ['build', 'start', 'test']) {
    const { status, stderr } = nodeWith(['cmake'], ['--import', pretend, `js/tools/${tool}.js`]);
    assert.equal(status, 1);
    assert.match(stderr, /^Building Slicewise on Windows needs WSL/);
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
