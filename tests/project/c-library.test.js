// The C library as its users get it: from a copy of the sources, in projects outside the tree.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { before, describe, test } from 'node:test';
import { root } from '../../js/tools/shell.js';
import { testHost } from '../support/c-host/suite.js';
import { LAMBDAS, LARGE_FRAMES, pkgConfig, sh, toolchainFlag } from '../support/c-library.js';
import { at, compileCommand, folder, install, withoutNode } from '../support/c-outside.js';

const QUEENS = '14200 ways to place 12 queens\n';

function native() {
  before(() => install('native', [], withoutNode));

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

  test('an overflow by one large frame ends the program', async () => {
    await assert.rejects(outputOf('cc', LARGE_FRAMES.source, ['-O2']), { signal: 'SIGSEGV' });
  });

  test('C++ exceptions are caught at the edge of a task or a job', async () => {
    assert.equal(await outputOf('c++', LAMBDAS.source, ['-std=c++17']), LAMBDAS.withJobs);
  });
}

function emscripten() {
  before(() => install('emscripten', [toolchainFlag('emscripten'), '-DSLICEWISE_STRICT=ON']));
  const library = () => pkgConfig(at('emscripten'));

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

  test("the blocking host links without the library's JavaScript", async () => {
    const main = at('blocking-only.c');
    const source = `#include <slicewise/blocking.h>
      int main(void) { sw_scheduler *scheduler; return sw_blocking_create(0, &scheduler); }`;
    fs.writeFileSync(main, source);
    const flags = (await library()).filter((flag) => !flag.startsWith('--js-library'));
    await sh('emcc', [main, ...flags, '-o', at('blocking-only.cjs')]);
  });

  test('a program may have an fsync of its own', async () => {
    const main = at('own-fsync.c');
    fs.writeFileSync(main, 'int fsync(int file) { return file; } int main() { return fsync(0); }');
    // This links the library's fsync too, as another order of the archives can.
    const archive = at('emscripten/lib/libslicewise.a');
    const flags = ['-Wl,--whole-archive', archive, '-Wl,--no-whole-archive', '-sSINGLE_FILE'];
    await sh('emcc', [main, ...flags, ...(await library()), '-o', at('own-fsync.cjs')]);
    await sh(process.execPath, [at('own-fsync.cjs')]);
  });

  test('C++ exceptions are caught under -fwasm-exceptions', async () => {
    const flags = ['-std=c++17', '-fwasm-exceptions'];
    assert.equal(await outputOf(LAMBDAS.source, flags), LAMBDAS.withoutJobs);
  });

  testHost({ folder, library, groups: ['tasks', 'no-stacks'] });
  // Without Emscripten's checks, as with plain flags, the library's own guard must notice an overflow.
  const optimise = ['-Os', '-sSTACK_OVERFLOW_CHECK=0'];
  testHost({
    folder,
    library,
    optimise,
    switching: '-sASYNCIFY',
    groups: ['jobs', 'hooks', 'promises', 'messages'],
  });
}

test('the manual shows each example as it is, or else links to it', () => {
  const pages = fs.readdirSync(join(root, 'docs')).filter((name) => /^c(-.*)?\.md$/.test(name));
  const manual = pages.map((name) => fs.readFileSync(join(root, 'docs', name), 'utf8')).join('');
  const names = fs.readdirSync(at('examples'), { recursive: true });
  for (const name of names.filter((each) => /\.(c|cpp|h|txt)$/.test(each))) {
    const link = `(examples/c/${name})`;
    const isShown = manual.includes(fs.readFileSync(at('examples', name), 'utf8'));
    assert.ok(isShown || (manual.includes(link) && !manual.includes(`${link}:\n`)), name);
  }
});

describe('the C library', { concurrency: 2 }, () => {
  describe('native', { concurrency: 1 }, native);
  describe('Emscripten', { concurrency: 1 }, emscripten);
});
