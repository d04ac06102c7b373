// The manual's examples and flags that need more than `npm test` installs, from an installed library.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { emscripten4 } from '../../js/tools/emscripten4.js';
import { requireTools, tools } from '../../js/tools/setup.js';
import { root } from '../../js/tools/shell.js';
import {
  cmake,
  LAMBDAS,
  LARGE_FRAMES,
  pkgConfig,
  sh,
  toolchainFlag,
} from '../support/c-library.js';
import { at, install } from '../support/c-outside.js';
import { fetchSources, requireHeader } from './build.js';
import { startBrowser } from './open.js';

requireTools(tools.pkgConfig, tools.clangFormat, tools.clangTidy);
requireHeader('/usr/include/uv.h', 'libuv1-dev');
const sources = fetchSources();
const examples = join(root, 'docs/examples/c/libraries');
const programs = join(root, 'tests/c-libraries/programs');

test("libuv's timer ticks during long work, and new work starts from it", async () => {
  await install('native', []);
  const flags = [...(await pkgConfig(at('native'))), '-luv', '-o', at('libuv')];
  await sh('cc', [join(examples, 'libuv.c'), ...flags]);
  assert.equal(
    await sh(at('libuv'), []),
    'tick 1\ntick 2\ntick 3\n25 primes below 100\n348513 primes below 5000000\n',
  );
});

/** Loads compress.js from a folder, and checks that it pauses and that its result is right. */
async function assertCompresses(folder) {
  const browser = await startBrowser(folder);
  try {
    const page = await browser.open('scheduler');
    const { input, output, first } = await page.evaluate(async () => {
      app.useCountingClock(0.5);
      const bytes = app.text(300_000);
      const { compress } = await app.load('compress');
      const { result, first } = await app.raceWithRenders(compress(bytes, 6));
      return { input: bytes.toBase64(), output: result.toBase64(), first };
    });
    assert.equal(inflateSync(Buffer.from(output, 'base64')).toString('base64'), input);
    assert.equal(first, 'renders');
  } finally {
    await browser.close();
  }
}

/** Links a program of one file against the library that is installed as `name`. */
async function linkWith(name, env, compiler, main, flags) {
  const program = at(name, `${compiler}.cjs`);
  const library = await pkgConfig(at(name));
  await sh(compiler, [main, ...flags, ...library, '-sSINGLE_FILE', '-o', program], { env });
  return program;
}

/** Under Asyncify, a job pauses below a `try`, but not below JavaScript's calls of C++. */
function testCallbacks(name, { env, node = process.execPath } = {}) {
  test('sw_yield does not pause below a call by Embind or dynCall', async () => {
    const flags = ['-sASYNCIFY', '-fexceptions', '--bind', '-Os'];
    const program = await linkWith(name, env, 'em++', join(programs, 'callbacks.cpp'), flags);
    assert.equal(await sh(node, [program]), '42\n42\npaused\n2\n');
  });
}

/** A job pauses below a catch block and below setjmp, given the flags that the manual names. */
function testPausing(name, { exceptions, jumps }, { env, node = process.execPath } = {}) {
  const link = (...how) => linkWith(name, env, ...how);
  const outputOf = async (...how) => sh(node, [await link(...how)]);
  test(`C++ jobs throw, with ${exceptions.join(' ')}`, async () => {
    const flags = ['-std=c++17', ...exceptions];
    assert.equal(await outputOf('em++', LAMBDAS.source, flags), LAMBDAS.withJobs);
  });
  test(`jobs call longjmp, with ${jumps.join(' ')}`, async () => {
    const main = join(programs, 'long-jump.c');
    assert.equal(await outputOf('emcc', main, jumps), 'first jumped\nsecond jumped\n');
  });
  test(`an overflow by a large frame names stack_size, with ${jumps[0]}`, async () => {
    const program = await link('emcc', LARGE_FRAMES.source, [jumps[0], '-O2']);
    for (const args of LARGE_FRAMES.ways) {
      const ending = { stdout: '', stderr: LARGE_FRAMES.message };
      await assert.rejects(sh(node, [program, ...args]), ending);
    }
  });
  if (jumps.length === 1) return;
  test(`without ${jumps[1]}, the error names that flag`, async () => {
    await assert.rejects(outputOf('emcc', join(programs, 'long-jump.c'), [jumps[0]]), {
      stderr: new RegExp(`^Error: A job cannot pause .* ${jumps[1]}`, 'm'),
    });
  });
}

describe("with the system's Emscripten", () => {
  before(() => install('system', [toolchainFlag('emscripten')]));

  test("the manual's project for zlib", async () => {
    await cmake(examples, at('zlib'), [
      toolchainFlag('emscripten'),
      '-DCMAKE_BUILD_TYPE=Release',
      `-Dslicewise_DIR=${at('system/lib/cmake/slicewise')}`,
      `-DZLIB_SOURCE=${sources.ZLIB}`,
    ]);
    await assertCompresses(at('zlib'));
  });

  testCallbacks('system');
  testPausing('system', { exceptions: ['-sASYNCIFY', '-fexceptions'], jumps: ['-sASYNCIFY'] });
});

describe('with Emscripten 4', () => {
  const { env, node } = emscripten4();
  before(() => install('four', [toolchainFlag('emscripten')], { env }));

  test("the manual's flags for zlib without CMake", async () => {
    const names = ['adler32', 'compress', 'crc32', 'deflate', 'trees', 'zutil'];
    const options = { env, cwd: at('four') };
    const files = names.map((name) => join(sources.ZLIB, `${name}.c`));
    await sh('emcc', ['-O2', '-fsanitize-coverage=func,trace-pc', '-c', ...files], options);
    const link = [
      ...['-O2', join(examples, 'compress.c'), ...names.map((name) => `${name}.o`)],
      ...[`-I${sources.ZLIB}`, '-lslicewise_auto_yield', ...(await pkgConfig(at('four')))],
      ...['-sJSPI', '-sMODULARIZE', '-sEXPORT_ES6', '-sENVIRONMENT=web', '-o', 'compress.js'],
    ];
    await sh('emcc', link, options);
    await assertCompresses(at('four'));
  });

  testCallbacks('four', { env, node });
  const exceptions = ['-sJSPI', '-fwasm-exceptions'];
  testPausing('four', { exceptions, jumps: ['-sJSPI', '-sSUPPORT_LONGJMP=wasm'] }, { env, node });
});

test('the linters find nothing in the C that needs these headers', async () => {
  // Apart from the rest of /usr/include, which is not for Emscripten.
  for (const name of ['uv.h', 'uv']) {
    cpSync(join('/usr/include', name), at('include', name), { recursive: true });
  }
  const includes = [at('include'), ...Object.values(sources)].map((path) => `--include=${path}`);
  const lint = ['js/tools/lint.js', ...includes, programs, examples];
  await sh(process.execPath, lint, { cwd: root });
});
