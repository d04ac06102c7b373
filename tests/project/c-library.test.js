// The C library as its users get it: from a copy of the sources, in projects outside the tree.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { root } from '../../js/tools/shell.js';
import { compilerEnv } from '../../js/tools/toolchains.js';
import { testHost } from '../support/c-host/suite.js';
import { cmake, LAMBDAS, pkgConfig, sh, toolchainFlag } from '../support/c-library.js';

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
const QUEENS = '14200 ways to place 12 queens\n';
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
    const forC = headers.filter((name) => name.endsWith('.h'));
    await sh('cc', [...flags, '-std=c99', '-xc', ...forC]);
    await sh('c++', [...flags, '-std=c++11', '-xc++', ...headers]);
  });

  test("the manual's project", async () => {
    const prefix = `-DCMAKE_PREFIX_PATH=${at('native')}`;
    await cmake(at('examples'), at('manual'), [prefix], withoutNode);
    assert.equal(await sh(at('manual/primes'), []), PRIMES);
  });

  /** What a program of one file prints. */
  async function outputOf(compiler, main, flags = []) {
    const program = at(`${basename(main)}.out`);
    await sh(compiler, [main, ...flags, ...(await pkgConfig(at('native'))), '-o', program]);
    return sh(program, []);
  }

  test("the manual's job, frame loop and lambdas", async () => {
    assert.equal(await outputOf('cc', at('examples/queens.c')), QUEENS);
    assert.match(
      await outputOf('cc', at('examples/frames.c')),
      /^78498 primes below 1000000\n([2-9]|\d\d+) frames/,
    );
    assert.equal(
      await outputOf('c++', at('examples/lambdas.cpp')),
      'failed: no such file\n3\n2\n1\nsorted up to 99999\n',
    );
  });

  test('C++ exceptions are caught at the edge of a task or a job', async () => {
    assert.equal(await outputOf('c++', LAMBDAS.source, ['-std=c++17']), LAMBDAS.withJobs);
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

function emscripten() {
  before(() => install('emscripten', [toolchainFlag('emscripten'), '-DSLICEWISE_STRICT=ON']));
  const library = () => pkgConfig(at('emscripten'));

  test("the manual's project", async () => {
    await cmake(at('examples'), at('manual-web'), [
      toolchainFlag('emscripten'),
      `-Dslicewise_DIR=${at('emscripten/lib/cmake/slicewise')}`,
      '-DCMAKE_EXE_LINKER_FLAGS=-sSINGLE_FILE',
    ]);
    assert.equal(await sh(process.execPath, [at('manual-web/primes.js')]), PRIMES);
  });

  async function link(main, flags) {
    const program = at(`${basename(main)}${flags.join('')}.cjs`);
    const compiler = main.endsWith('.cpp') ? 'em++' : 'emcc';
    await sh(compiler, [main, ...flags, ...(await library()), '-sSINGLE_FILE', '-o', program]);
    return program;
  }
  const outputOf = async (main, flags) => sh(process.execPath, [await link(main, flags)]);

  test("the manual's job and promise", async () => {
    assert.equal(await outputOf(at('examples/queens.c'), ['-sASYNCIFY']), QUEENS);
    const createProgram = createRequire(import.meta.url)(
      await link(at('examples/lines.c'), ['-sMODULARIZE']),
    );
    const { countLines } = await createProgram();
    assert.equal(await countLines(Buffer.from('line\n'.repeat(100_000))), 100_000);
  });

  test('C++ exceptions are caught under -fwasm-exceptions', async () => {
    const flags = ['-std=c++17', '-fwasm-exceptions'];
    assert.equal(await outputOf(LAMBDAS.source, flags), LAMBDAS.withoutJobs);
  });

  testHost({ folder, library, groups: ['tasks', 'no-stacks'] });
  testHost({ folder, library, switching: '-sASYNCIFY', groups: ['jobs', 'promises'] });
}

test('the manual shows each example as it is', () => {
  const pages = fs.readdirSync(join(root, 'docs')).filter((name) => /^c(-.*)?\.md$/.test(name));
  const manual = pages.map((name) => fs.readFileSync(join(root, 'docs', name), 'utf8')).join('');
  const names = fs.readdirSync(at('examples'), { recursive: true });
  for (const name of names.filter((each) => /\.(c|cpp|h|txt)$/.test(each))) {
    assert.ok(manual.includes(fs.readFileSync(at('examples', name), 'utf8')), name);
  }
});

describe('the C library', { concurrency: 2 }, () => {
  describe('native', { concurrency: 1 }, native);
  describe('Emscripten', { concurrency: 1 }, emscripten);
});
