// `npm test`: sets up, builds, lints, and runs every suite but the slow ones.
// `npm test -- c browser` runs only the suites named, and sets up and builds only what they need.
// `npm test -- slow` runs all the slow ones.
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { condaEnvironment } from './conda.js';
import { emscripten4 } from './emscripten4.js';
import { build, installNodeModules, requireTools, tools } from './setup.js';
import { main, root, run, ToolError } from './shell.js';

/**
 * @param {string} folder Under tests/.
 * @param {{ cwd?: string, condition?: string, only?: RegExp }} [options]
 */
function runTests(folder, { cwd = root, condition, only = /./ } = {}) {
  const files = readdirSync(join(cwd, 'tests', folder))
    .filter((file) => file.endsWith('.test.js') && only.test(file))
    .map((file) => join('tests', folder, file));
  // In the environment, so that the processes which tests start have it too.
  const env = { ...process.env, ...(condition && { NODE_OPTIONS: `--conditions=${condition}` }) };
  const flags = ['--test', '--test-reporter=spec', '--test-concurrency=2'];
  run(process.execPath, [...flags, ...files], { cwd, env, stdio: 'inherit' });
}

/** A copy of the package and its tests, in which the wasm comes from wasi-sdk. */
async function wasiPackage() {
  const folder = join(root, 'build/wasi-package');
  rmSync(folder, { recursive: true, force: true });
  const tests = ['tests/node', 'tests/support', 'web/shared/virtual-host.js'];
  for (const path of ['package.json', 'dist', ...tests]) {
    cpSync(join(root, path), join(folder, path), { recursive: true });
  }
  const { buildEngines } = await import('./package.js');
  await buildEngines('wasi', join(folder, 'dist'));
  return folder;
}

// The repeats of tests/node differ only in the engine, so they run the files that drive the C hard.
// `no-wasm` also checks the export condition, and how the translation runs out of memory.
const ON_ANOTHER_COMPILER = /^(peer|scheduling|jobs|lanes-react-random|wasm)/;
const WITHOUT_WASM =
  /^(peer|scheduling|jobs|lanes-(react-random|properties|runaway)|process|entries)/;

/**
 * @typedef {object} Suite
 * @property {() => unknown} [run] By default, it runs the tests in the folder of its name.
 * @property {'package' | 'page'} [builds] What must be built first. The page includes the package.
 * @property {(keyof typeof tools)[]} [needs] Its tools, besides those of that build.
 * @property {() => unknown} [fetches] A download that its test files share, and must not race for.
 * @property {boolean} [slow] Whether `npm test` alone leaves it out.
 */

/** @type {Record<string, Suite>} */
const SUITES = {
  lint: {
    run: () => run(process.execPath, ['js/tools/lint.js'], { stdio: 'inherit' }),
    builds: 'package',
    needs: ['emscripten', 'sanitizers', 'clangFormat', 'clangTidy'],
  },
  c: { needs: ['cmake', 'make', 'gcc', 'gxx', 'sanitizers', 'wasi'] },
  node: { builds: 'package' },
  'no-wasm': {
    run: () => runTests('node', { condition: 'no-wasm', only: WITHOUT_WASM }),
    builds: 'package',
  },
  project: { builds: 'package', needs: ['emscripten', 'gcc', 'gxx', 'pkgConfig'] },
  browser: { builds: 'page', needs: ['chromium', 'firefox'] },
  'browser-jobs': { builds: 'package', needs: ['chromium', 'firefox'], slow: true },
  wasi: {
    run: async () => runTests('node', { cwd: await wasiPackage(), only: ON_ANOTHER_COMPILER }),
    builds: 'package',
    needs: ['wasi'],
    slow: true,
  },
  essay: { builds: 'page', needs: ['wasi', 'clang', 'chromium', 'firefox'], slow: true },
  'c-consumers': {
    needs: ['cmake', 'make', 'emscripten', 'wasi', 'gcc', 'gxx', 'pkgConfig'],
    slow: true,
  },
  package: { builds: 'package', needs: ['git', 'chromium', 'firefox'], slow: true },
  runtimes: { builds: 'package', slow: true },
  'c-libraries': {
    builds: 'package',
    needs: ['emscripten', 'gcc', 'chromium'],
    fetches: emscripten4,
    slow: true,
  },
  'emscripten-4': {
    builds: 'package',
    needs: ['pkgConfig', 'chromium', 'firefox'],
    fetches: emscripten4,
    slow: true,
  },
  wasm: {
    builds: 'package',
    needs: ['emscripten', 'wasi', 'sanitizers', 'clangFormat', 'clangTidy', 'chromium', 'firefox'],
    fetches: () => condaEnvironment('binaryen', '121'),
    slow: true,
  },
  worker: { builds: 'package', needs: ['chromium', 'firefox'], slow: true },
  webkit: { builds: 'page', needs: ['chromium'], slow: true },
};

/** @type {Record<string, (keyof typeof tools)[]>} */
const BUILD_NEEDS = {
  package: ['cmake', 'make', 'anyCompiler'],
  page: ['cmake', 'make', 'emscripten'],
};

/** @param {Suite[]} suites */
function prepare(suites) {
  const builds = suites.flatMap((suite) => suite.builds ?? []);
  const needs = [
    ...builds.flatMap((what) => BUILD_NEEDS[what]),
    ...suites.flatMap((suite) => suite.needs ?? []),
  ];
  requireTools(...needs.map((name) => tools[name]));
  installNodeModules();
  for (const suite of suites) suite.fetches?.();
  if (builds.includes('page')) build();
  else if (builds.includes('package')) build('--package-only');
}

await main(async () => {
  const all = Object.keys(SUITES);
  const slow = all.filter((name) => SUITES[name].slow);
  const asked = process.argv.slice(2).flatMap((name) => (name === 'slow' ? slow : name));
  const unknown = asked.find((name) => !all.includes(name));
  if (unknown) {
    throw new ToolError(`There is no suite "${unknown}". Choose from: ${all.join(', ')}, slow`);
  }

  const names = asked.length > 0 ? asked : all.filter((name) => !slow.includes(name));
  const suites = names.map((name) => SUITES[name]);
  prepare(suites);
  // Node parses these certificates each time it starts, which can triple its start-up. The quick
  // suites start hundreds of processes, and download nothing once they are set up.
  if (!suites.some((suite) => suite.slow)) delete process.env.NODE_EXTRA_CA_CERTS;
  for (const name of names) {
    console.log(`\n== ${name} ==`);
    const { run: runSuite = () => runTests(name) } = SUITES[name];
    await runSuite();
  }
});
