// A newer clang-tidy than Debian 12's must not fail code that passes there.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { program, requireTools, tools } from '../../js/tools/setup.js';
import { root } from '../../js/tools/shell.js';
import { scratchFolder } from '../support/install.js';

requireTools(
  program('clang-tidy-19'),
  tools.clangFormat,
  tools.clangTidy,
  tools.emscripten,
  tools.sanitizers,
);
const folder = scratchFolder();

function tidy19(source) {
  writeFileSync(join(folder, 'sample.c'), source);
  const args = [`--config-file=${join(root, '.clang-tidy')}`, 'sample.c', '--'];
  return spawnSync('clang-tidy-19', args, { cwd: folder, encoding: 'utf8' });
}

test('clang-tidy 19 runs the same checks, and none of its new ones', () => {
  assert.equal(tidy19('int index_of(int row, int column) { return row * 8 + column; }').status, 0);
  const faulty = tidy19('int ratio(int a) { int b = 0; return a / b; }');
  assert.equal(faulty.status, 1);
  assert.match(faulty.stdout, /core\.DivideZero/);
});

test('what a release after 19 finds is shown, and fails nothing', () => {
  function lintWith(version) {
    const script = `#!/bin/sh
      echo "LLVM version ${version}.1.0 objects"
      case "$*" in *.c) exit 1 ;; esac`;
    writeFileSync(join(folder, 'clang-tidy'), script, { mode: 0o755 });
    const env = { ...process.env, PATH: folder + delimiter + process.env.PATH };
    const args = ['js/tools/lint.js', 'src/wasm/memory.c'];
    return spawnSync(process.execPath, args, { cwd: root, env, encoding: 'utf8' });
  }
  const [known, newer] = [19, 20].map(lintWith);
  assert.deepEqual([known.status, newer.status], [1, 0]);
  assert.match(known.stderr, /clang-tidy failed:\n.*objects/);
  assert.match(newer.stdout, /only advises:\n.*objects/);
});

test('a finding names its file and its check, in plain text', () => {
  const file = join(scratchFolder(join(root, 'build')), 'faulty.c');
  writeFileSync(file, 'int ratio(int a) {\n  int b = 0;\n  return a / b;\n}\n');
  const lint = spawnSync(process.execPath, ['js/tools/lint.js', file], {
    cwd: root,
    encoding: 'utf8',
  });
  assert.equal(lint.status, 1);
  assert.match(lint.stderr, /^clang-tidy failed:\n.*faulty\.c:3:12: error: .*core\.DivideZero/);
});
