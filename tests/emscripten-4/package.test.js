// `npm run build` under Emscripten 4, in a copy of the checkout, and the tests of what it makes.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { root, run } from '../../js/tools/shell.js';
import { scratchFolder } from '../support/install.js';
import './toolchain.js';

const copy = scratchFolder();

// With this variable, the inner test runner would take itself for a test and run nothing.
const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
const nodeInCopy = (...args) => run(process.execPath, args, { cwd: copy, env });

function passes(folder, only, ...flags) {
  const files = readdirSync(join(copy, folder))
    .filter((file) => file.endsWith('.test.js') && only.test(file))
    .map((file) => join(folder, file));
  assert.notDeepEqual(files, []);
  const runner = ['--test', '--test-reporter=tap', '--test-concurrency=1'];
  assert.match(nodeInCopy(...flags, ...runner, ...files), /^# pass [1-9]/m);
}

before(() => {
  const generated = ['.git', 'build', 'dist', 'node_modules'];
  for (const name of readdirSync(root).filter((each) => !generated.includes(each))) {
    cpSync(join(root, name), join(copy, name), { recursive: true });
  }
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'));
  nodeInCopy('js/tools/build.js');
});

test('the package and the page are built by Emscripten 4.0.9', () => {
  assert.match(
    readFileSync(join(copy, 'build/emscripten/compile_commands.json'), 'utf8'),
    /4\.0\.9/,
  );
});

test('the package schedules as scheduler and react-dom do, on every host', () => {
  passes('tests/node', /^(hosts|process|peer|scheduling|jobs|lanes-react-random|wasm)/);
});

test('so does its translation to JavaScript', () => {
  passes('tests/node', /^(peer|scheduling|jobs|lanes-react-random)/, '--conditions=no-wasm');
});

test("in a browser, C shares React's queue and runs in a worker", () => {
  passes('tests/browser', /^c-library\./);
});
