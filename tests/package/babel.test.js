// Apps whose Babel also transpiles node_modules, with the settings that are known to break code.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, run } from '../../js/tools/shell.js';
import { installApp, scratchFolder } from '../support/install.js';
import { toolbox } from './toolboxes.js';

const tools = await toolbox('babel');
const babel = createRequire(join(tools, 'package.json'))('@babel/core');

const ASSUMPTIONS = `constantReexports constantSuper enumerableModuleMeta
  ignoreFunctionLength ignoreToPrimitiveHint iterableIsArray mutableTemplateObject noClassCalls
  noDocumentAll noNewArrows objectRestNoSymbols privateFieldsAsProperties pureGetters
  setClassMethods setComputedProperties setPublicClassFields setSpreadProperties
  skipForOfIteratorClosing superIsCallableConstructor`.split(/\s+/);

const presetEnv = (options) => [['@babel/preset-env', { targets: 'ie 11', ...options }]];

const EVERY_ASSUMPTION = {
  presets: presetEnv(),
  assumptions: Object.fromEntries(ASSUMPTIONS.map((name) => [name, true])),
};

const SET_UPS = {
  'loose mode': { presets: presetEnv({ loose: true }) },
  'every assumption': EVERY_ASSUMPTION,
  'core-js polyfills by usage': { presets: presetEnv({ useBuiltIns: 'usage', corejs: 3 }) },
  'helpers from @babel/runtime': {
    presets: presetEnv(),
    plugins: ['@babel/plugin-transform-runtime'],
  },
};

const transpile = (source, options) =>
  babel.transformSync(source, { cwd: tools, babelrc: false, configFile: false, ...options }).code;

/** The CommonJS files that a copy of the package loads by default. */
function filesIn(copy) {
  const folder = join(copy, 'dist/default');
  return readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.js'))
    .map((file) => join(folder, file));
}

function transpilePackage(copy, options) {
  for (const file of filesIn(copy)) {
    writeFileSync(file, transpile(readFileSync(file, 'utf8'), options));
  }
}

for (const [name, options] of Object.entries(SET_UPS)) {
  test(`every entry works after transpiling with ${name}`, () => {
    const app = installApp({ inside: tools });
    transpilePackage(join(app, 'node_modules/scheduler'), options);
    cpSync(new URL('fixtures/exercise.cjs', import.meta.url), join(app, 'exercise.cjs'));
    const program = ['--eval', "require('./exercise.cjs')().then(console.log)"];
    assert.equal(run(process.execPath, program, { cwd: app }), 'wasm\n');
    assert.equal(run(process.execPath, ['--jitless', ...program], { cwd: app }), 'js\n');
  });
}

test("the entries' own tests pass after transpiling with every assumption", () => {
  const copy = scratchFolder();
  for (const path of ['package.json', 'dist', 'tests/node', 'tests/support']) {
    cpSync(join(root, path), join(copy, path), { recursive: true });
  }
  for (const path of ['node_modules', 'js', 'build', 'web']) {
    symlinkSync(join(root, path), join(copy, path));
  }
  transpilePackage(copy, EVERY_ASSUMPTION);
  const files = readdirSync(join(copy, 'tests/node'))
    .filter((file) => /^(create|mock\.|scheduling|tasks|trac|lanes-(api|errors)).*\.js$/.test(file))
    // Babel's helper for generators keeps the last value that any generator gave.
    .filter((file) => file !== 'tasks-memory.test.js')
    .map((file) => join('tests/node', file));
  // With this variable, the inner test runner would take itself for a test and run nothing.
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const flags = ['--test', '--test-reporter=tap'];
  assert.match(run(process.execPath, [...flags, ...files], { cwd: copy, env }), /^# pass \d{3}/m);
});

// Babel takes every file for an ES module unless it is told otherwise. A helper then arrives as an
// `import`, and webpack refuses a file that has both that and `exports`.
test('the entries that scheduler has need no helper, even in loose mode for IE 11', () => {
  const options = {
    presets: presetEnv({ loose: true, modules: false }),
    plugins: ['@babel/plugin-transform-runtime'],
  };
  const require = createRequire(import.meta.url);
  for (const entry of ['', '/unstable_mock', '/unstable_post_task', '/tracing']) {
    require(`slicewise${entry}`);
  }
  const loaded = filesIn(root).filter((file) => file in require.cache);
  assert.ok(loaded.length > 4);
  for (const file of loaded) {
    assert.doesNotMatch(transpile(readFileSync(file, 'utf8'), options), /^import /m, file);
  }
});
