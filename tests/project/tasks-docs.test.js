// Each example in the manuals of jobs and tracing is a file that runs, and does what the page says.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { npmBin, root, run } from '../../js/tools/shell.js';

const folder = join(root, 'docs/examples/tasks');
const names = readdirSync(folder);
const read = (...path) => readFileSync(join(...path), 'utf8');

test('the manuals show or link to exactly the examples', () => {
  const manuals = ['tasks.md', 'reference.md', 'tracing.md'];
  const text = manuals.map((name) => read(root, 'docs', name)).join('');
  const shown = [...text.matchAll(/```jsx?\n(.*?)```/gs)].map(([, code]) => code);
  for (const [, path] of text.matchAll(/\((examples\/(?:tasks|browser)\/.+?)\)/g)) {
    shown.push(read(root, 'docs', path));
  }
  const examples = [folder, join(folder, '../browser')].flatMap((each) =>
    readdirSync(each).map((name) => read(each, name)),
  );
  assert.deepEqual(shown.sort(), examples.sort());
});

for (const name of names.filter((each) => !/\.(vitest\.js|jest\.cjs)$/.test(each))) {
  test(`${name} prints what it says, and exits`, () => {
    const [, expected] = read(folder, name).match(/console\.log\(.*; \/\/ (.*\n)/);
    assert.equal(run(process.execPath, [join(folder, name)], { timeout: 60_000 }), expected);
  });
}

/** An app that has the package installed, and the examples as its tests. */
function appWith(name, files) {
  const app = join(root, 'build/tasks-docs', name);
  rmSync(app, { recursive: true, force: true });
  mkdirSync(app, { recursive: true });
  for (const path of ['package.json', 'dist/default']) {
    cpSync(join(root, path), join(app, 'node_modules/slicewise', path), { recursive: true });
  }
  writeFileSync(join(app, 'package.json'), '{}');
  for (const [file, source] of Object.entries(files)) writeFileSync(join(app, file), source);
  return app;
}

function assertPasses(program, flags, cwd, count) {
  const report = JSON.parse(run(npmBin(program), flags, { cwd, timeout: 120_000 }));
  assert.deepEqual([report.numPassedTests, report.numTotalTests], [count, count]);
}

test('the examples for Vitest pass', () => {
  const app = appWith('vitest', {
    'await.test.js': read(folder, 'await.vitest.js'),
    'delay.test.js': read(folder, 'delay.vitest.js'),
    'hook.test.js': read(folder, 'hook.vitest.js'),
  });
  const flags = ['run', '--root=.', '--reporter=json', '--testTimeout=50000'];
  assertPasses('vitest', flags, app, 3);
});

test('the example for Jest passes, also with jsdom and the timers faked by its configuration', () => {
  const source = read(folder, 'delay.jest.cjs');
  const flags = ['--json', '--cacheDirectory=.cache', '--testTimeout=50000'];
  assertPasses('jest', flags, appWith('jest', { 'delay.test.js': source }), 1);

  const configured = appWith('jest-configured', {
    'delay.test.js': source.replace('jest.useFakeTimers();', ''),
    'jest.config.json': JSON.stringify({
      fakeTimers: { enableGlobally: true },
      testEnvironment: 'jsdom',
    }),
  });
  assertPasses('jest', flags, configured, 1);
});

/** What a reader adds for TypeScript. Other parameters stay `any`, and their errors are left aside. */
const PARAMETER_TYPES = {
  'async (signal, text': ': string',
};
const NEEDS_ANNOTATION = /error TS(7006|7023):/;

test('the examples compile as strict TypeScript', () => {
  const sources = {};
  // Jest's globals have no types here.
  for (const name of names.filter((each) => !each.endsWith('.jest.cjs'))) {
    let source = read(folder, name);
    for (const [text, type] of Object.entries(PARAMETER_TYPES)) {
      source = source.replace(text, text + type);
    }
    sources[name.replace(/js$/, 'ts')] = source;
  }
  const app = appWith('typescript', sources);
  cpSync(join(root, 'dist/types'), join(app, 'node_modules/slicewise/dist/types'), {
    recursive: true,
  });
  const flags = [
    '--ignoreConfig',
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--module',
    'preserve',
  ];
  const args = [...flags, ...Object.keys(sources)];
  const { stdout, stderr } = spawnSync(npmBin('tsc'), args, { cwd: app, encoding: 'utf8' });
  const errors = (stdout + stderr)
    .split('\n')
    .filter((line) => line && !NEEDS_ANNOTATION.test(line));
  assert.deepEqual(errors, []);
  assert.match(stdout, NEEDS_ANNOTATION, 'the compiler has read the examples');
});

test('the types follow the work', () => {
  const flags = ['--ignoreConfig', '--noEmit', '--strict', '--module', 'nodenext', '--types', ''];
  const fixtures = ['tasks', 'standard', 'wasm', 'worker'].map(
    (name) => `tests/project/fixtures/${name}-types.ts`,
  );
  run(npmBin('tsc'), [...flags, ...fixtures]);
});
