// Each way in which another project's build can take in the C library.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { root } from '../../js/tools/shell.js';
import { cmake, LARGE_FRAMES, pkgConfig, sh, toolchainFlag } from '../support/c-library.js';
import { at, compileCommand, folder, install, withoutNode } from '../support/c-outside.js';

const CONSUMER = at('consumer');
fs.cpSync(join(root, 'tests/c-consumers/consumer'), CONSUMER, { recursive: true });

const PRIMES = '25 primes below 100\n78498 primes below 1000000\n';
const LANGUAGES = {
  C: { compiler: 'cc', main: at('examples/native.c'), prints: PRIMES },
  CXX: { compiler: 'c++', main: at('examples/lambda.cpp'), prints: '3\n2\n1\n' },
};

before(async () => {
  await install('native', [], withoutNode);
  // The build finds the Node that Emscripten uses, whatever the PATH has.
  await install('emscripten', [toolchainFlag('emscripten')], withoutNode);
  await sh('cmake', ['-E', 'tar', 'cf', 'source.tar', 'source'], { cwd: folder });
});

test("the manual's project", async () => {
  const prefix = `-DCMAKE_PREFIX_PATH=${at('native')}`;
  await cmake(at('examples'), at('manual'), [prefix], withoutNode);
  assert.equal(await sh(at('manual/primes'), []), PRIMES);
});

for (const [language, { compiler, main, prints }] of Object.entries(LANGUAGES)) {
  test(`pkg-config, from ${language}`, async () => {
    const program = at(`pkg-config-${language}`);
    await sh(compiler, [main, ...(await pkgConfig(at('native'))), '-o', program], withoutNode);
    assert.equal(await sh(program, []), prints);
  });

  for (const way of ['find_package', 'FetchContent', 'add_subdirectory']) {
    test(`${way}, from ${language}`, async () => {
      const build = at(`${way}-${language}`);
      const settings = {
        LANGUAGE: language,
        WAY: way,
        MAIN: main,
        SLICEWISE: at(way === 'FetchContent' ? 'source.tar' : 'source'),
        CMAKE_PREFIX_PATH: at('native'),
        CMAKE_EXPORT_COMPILE_COMMANDS: 'ON',
      };
      const flags = Object.entries(settings).map(([name, value]) => `-D${name}=${value}`);
      await cmake(CONSUMER, build, flags, withoutNode);
      assert.equal(await sh(join(build, 'program'), []), prints);

      const added = compileCommand(build, main).filter(
        (word) => word.startsWith('-') && !/^-(o|c|isystem|I.*\/include)$/.test(word),
      );
      assert.deepEqual(added, ['-fstack-clash-protection']);
      await sh('cmake', ['--install', build, '--prefix', join(build, 'installed')]);
      assert.ok(!fs.existsSync(join(build, 'installed')), 'it added to what the user installs');
    });
  }
}

test("the manual's project, under WASI", async () => {
  await install('wasi', [toolchainFlag('wasi')], withoutNode);
  const flags = [toolchainFlag('wasi'), `-Dslicewise_DIR=${at('wasi/lib/cmake/slicewise')}`];
  await cmake(at('examples'), at('manual-wasi'), flags, withoutNode);
  const launcher = join(root, 'tests/c/run-wasi.js');
  assert.equal(
    await sh(process.execPath, ['--no-warnings', launcher, at('manual-wasi/primes')]),
    PRIMES,
  );
});

test("the manual's project, under Emscripten", async () => {
  await cmake(at('examples'), at('manual-web'), [
    toolchainFlag('emscripten'),
    `-Dslicewise_DIR=${at('emscripten/lib/cmake/slicewise')}`,
    '-DCMAKE_EXE_LINKER_FLAGS=-sSINGLE_FILE',
  ]);
  assert.equal(await sh(process.execPath, [at('manual-web/primes.js')]), PRIMES);
});

/** Builds large-frames.c in a project that names no flag of the guard's, and returns its folder. */
async function buildLargeFrames(library, flags = []) {
  const build = at(`large-frames-${library}`);
  await cmake(CONSUMER, build, [
    ...['-DLANGUAGE=C', '-DWAY=find_package', `-DMAIN=${LARGE_FRAMES.source}`],
    ...['-DCMAKE_BUILD_TYPE=Release', `-Dslicewise_DIR=${at(library, 'lib/cmake/slicewise')}`],
    ...flags,
  ]);
  return build;
}

test('with the target, an overflow by a large frame ends a native program', async () => {
  const program = join(await buildLargeFrames('native'), 'program');
  for (const args of LARGE_FRAMES.ways) {
    await assert.rejects(sh(program, args), { signal: 'SIGSEGV' });
  }
});

test('with the target, an overflow by a large frame names stack_size under Emscripten', async () => {
  const flags = [toolchainFlag('emscripten'), '-DCMAKE_EXE_LINKER_FLAGS=-sSINGLE_FILE -sASYNCIFY'];
  const program = join(await buildLargeFrames('emscripten', flags), 'program.js');
  for (const args of LARGE_FRAMES.ways) {
    await assert.rejects(sh(process.execPath, [program, ...args]), {
      stderr: LARGE_FRAMES.message,
    });
  }
});

test('under Emscripten, a hooked executable is exempt unless it links a hooked library', async () => {
  await cmake(join(root, 'tests/c-consumers/hooked'), at('hooked'), [
    toolchainFlag('emscripten'),
    `-Dslicewise_DIR=${at('emscripten/lib/cmake/slicewise')}`,
    '-DCMAKE_EXE_LINKER_FLAGS=-sSINGLE_FILE -sASYNCIFY',
  ]);
  // Each makes its own checks, and fails by its exit status.
  await sh(process.execPath, [at('hooked/alone.js')]);
  await sh(process.execPath, [at('hooked/with_library.js')]);
});
