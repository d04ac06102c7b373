// The C library as its users get it: from a copy of the sources, in projects outside the tree.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { root } from '../../js/tools/shell.js';
import { compilerEnv } from '../../js/tools/toolchains.js';
import { cmake, linkDriver, pkgConfig, sh, toolchainFlag } from '../support/c-library.js';

const folder = fs.mkdtempSync(join(tmpdir(), 'slicewise-c-'));
const at = (...path) => join(folder, ...path);
after(() => fs.rmSync(folder, { recursive: true }));

for (const path of ['CMakeLists.txt', 'src']) {
  fs.cpSync(join(root, path), at('source', path), { recursive: true });
}
fs.cpSync(join(root, 'docs/examples/c'), at('examples'), { recursive: true });
fs.cpSync(join(root, 'tests/project/fixtures/consumer'), at('consumer'), { recursive: true });

fs.mkdirSync(at('bin'));
for (const name of ['node', 'npm', 'npx']) {
  fs.writeFileSync(at('bin', name), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
}
const withoutNode = { env: { PATH: `${at('bin')}:${compilerEnv().PATH}` } };

const PRIMES = '25 primes below 100\n78498 primes below 1000000\n';
const LANGUAGES = {
  C: { compiler: 'cc', main: at('examples/native.c'), prints: PRIMES },
  CXX: { compiler: 'c++', main: at('examples/lambda.cpp'), prints: '3\n2\n1\n' },
};

/** Builds and installs the library, then moves it: nothing may depend on where it was. */
async function install(name, flags, options) {
  const build = at(`${name}-build`);
  const settings = ['-DCMAKE_INSTALL_LIBDIR=lib', '-DCMAKE_EXPORT_COMPILE_COMMANDS=ON'];
  await cmake(at('source'), build, [...settings, ...flags], options);
  await sh('cmake', ['--install', build, '--prefix', at(`${name}-first`)], options);
  fs.renameSync(at(`${name}-first`), at(name));
}

/** The words of the command that compiled a file. */
function compileCommand(build, file) {
  const commands = JSON.parse(fs.readFileSync(join(build, 'compile_commands.json'), 'utf8'));
  return commands.find((entry) => entry.file.endsWith(file)).command.split(/ +/);
}

function native() {
  before(async () => {
    await install('native', [], withoutNode);
    await sh('cmake', ['-E', 'tar', 'cf', 'source.tar', 'source'], { cwd: folder });
  });

  test('a plain build is optimised', () => {
    const words = compileCommand(at('native-build'), 'core.c');
    assert.ok(words.includes('-O2') && words.includes('-DNDEBUG'), words.join(' '));
  });

  test('it has no mutable globals, and every name it defines starts with sw_', async () => {
    const symbols = async (file) =>
      (await sh('nm', ['--format=sysv', '--defined-only', file]))
        .split('\n')
        .map((line) => line.split('|').map((cell) => cell.trim()))
        .filter((cells) => cells.length === 7)
        .map((cells) => ({ name: cells[0], kind: cells[2], section: cells[6] }));
    const isMutable = ({ section }) => /^(\.t?bss|\.t?data(?!\.rel\.ro)|\*COM\*)/.test(section);

    fs.writeFileSync(at('counter.c'), 'int a = 1; int f(void) { static int b; return ++b; }');
    await sh('cc', ['-c', at('counter.c'), '-o', at('counter.o')]);
    assert.equal((await symbols(at('counter.o'))).filter(isMutable).length, 2);

    const library = await symbols(at('native/lib/libslicewise.a'));
    assert.ok(library.some(({ name }) => name === 'sw_blocking_run'));
    assert.deepEqual(library.filter(isMutable), []);
    const isForeign = ({ name, kind }) => /[A-Z]/.test(kind) && !name.startsWith('sw_');
    assert.deepEqual(library.filter(isForeign), []);
  });

  test('each header stands alone, in C99 and in C++11', async () => {
    const include = at('native/include/slicewise');
    const headers = fs.readdirSync(include).map((name) => join(include, name));
    const flags = ['-fsyntax-only', '-Wall', '-Wextra', '-pedantic', '-Werror'];
    await sh('cc', [...flags, '-std=c99', '-xc', ...headers]);
    await sh('c++', [...flags, '-std=c++11', '-xc++', ...headers]);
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
        await cmake(at('consumer'), build, flags, withoutNode);
        assert.equal(await sh(join(build, 'program'), []), prints);

        const leaked = compileCommand(build, main).filter(
          (word) => word.startsWith('-') && !/^-(o|c|isystem|I.*\/include)$/.test(word),
        );
        assert.deepEqual(leaked, []);
        await sh('cmake', ['--install', build, '--prefix', join(build, 'installed')]);
        assert.ok(!fs.existsSync(join(build, 'installed')), 'it added to what the user installs');
      });
    }
  }

  test('under WASI', async () => {
    await install('wasi', [toolchainFlag('wasi')], withoutNode);
    const flags = [toolchainFlag('wasi'), `-Dslicewise_DIR=${at('wasi/lib/cmake/slicewise')}`];
    await cmake(at('examples'), at('manual-wasi'), flags, withoutNode);
    const launcher = join(root, 'tests/c/run-wasi.js');
    assert.equal(
      await sh(process.execPath, ['--no-warnings', launcher, at('manual-wasi/primes')]),
      PRIMES,
    );
  });
}

const SCENARIOS = {
  order: 'run2 clean2 run1 host run1 clean1 run0 clean0 run4 clean3 clean4',
  throws: 'run0 clean0 boom run1 clean1 bang run2 same-stack clean2',
  destroyInTask: 'run0 clean1 clean2 clean0 boom blocks=0',
  destroyAtOnce: 'clean0 clean1 blocks=0',
  exits: 'run1',
  aborts: 'run1 Aborted',
};

function emscripten() {
  before(async () => {
    await install('emscripten', [toolchainFlag('emscripten'), '-DSLICEWISE_STRICT=ON']);
    const library = await pkgConfig(at('emscripten'));
    await linkDriver(at('exiting.cjs'), ['-sEXIT_RUNTIME', '-sASSERTIONS=2', ...library]);
    await linkDriver(at('optimised.cjs'), ['-Os', ...library]);
  });

  function play(driver, queue, scenario) {
    const script = join(root, 'tests/project/fixtures/emscripten-scenarios.js');
    const args = [script, at(`${driver}.cjs`), queue, scenario];
    // A process that something keeps alive would wait for an hour.
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { timeout: 60_000 });
    assert.equal(String(stderr), '');
    return { status, log: String(stdout).trim() };
  }

  test("the manual's project", async () => {
    await cmake(at('examples'), at('manual-web'), [
      toolchainFlag('emscripten'),
      `-Dslicewise_DIR=${at('emscripten/lib/cmake/slicewise')}`,
      '-DCMAKE_EXE_LINKER_FLAGS=-sSINGLE_FILE',
    ]);
    assert.equal(await sh(process.execPath, [at('manual-web/primes.js')]), PRIMES);
  });

  for (const queue of ['own', 'slicewise']) {
    for (const [scenario, log] of Object.entries(SCENARIOS)) {
      test(`${scenario}, on the queue: ${queue}`, () => {
        const status = scenario === 'exits' ? 42 : 0;
        assert.deepEqual(play('optimised', queue, scenario), { status, log });
        // The runtime exits after the last task, and not before.
        const exits = !['aborts', 'destroyInTask'].includes(scenario);
        const ending = exits ? ' atexit' : '';
        assert.deepEqual(play('exiting', queue, scenario), { status, log: log + ending });
      });
    }
  }

  test("it joins React's own scheduler too", () => {
    assert.equal(play('optimised', 'scheduler', 'throws').log, SCENARIOS.throws);
  });

  test('every allocation fails in turn', () => {
    // One cleanup for each allocation that a first task needs, and one for the task that got in.
    assert.equal(play('optimised', 'own', 'noMemory').log, Array(5).fill('clean0').join(' '));
    assert.equal(play('optimised', 'slicewise', 'noMemory').log, 'clean0 clean0 clean0');
  });

  test('the wrong host, a missing scheduler and a refusing one each get their status', () => {
    assert.equal(play('optimised', 'slicewise', 'refusals').log, '11 12 clean0 13');
  });
}

test('the manual shows each example as it is', () => {
  const manual = fs.readFileSync(join(root, 'docs/c.md'), 'utf8');
  for (const name of fs.readdirSync(at('examples'))) {
    assert.ok(manual.includes(fs.readFileSync(at('examples', name), 'utf8')), name);
  }
});

describe('the C library', { concurrency: 2 }, () => {
  describe('native', { concurrency: 1 }, native);
  describe('Emscripten', { concurrency: 1 }, emscripten);
});
