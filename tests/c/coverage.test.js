// Branch coverage of the core by its unit tests, as gcov counts it.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { test } from 'node:test';
import { root, run } from '../../js/tools/shell.js';
import { coreSources } from './core-sources.js';

const cwd = join(root, 'build/coverage');
// Without assertions, whose failing branch no test can take.
const FLAGS = ['-std=c11', '-DNDEBUG', `-I${root}/src`, `-I${root}/src/include`];

/** Maps each branch to whether it was taken. An inline function's copies count as one. */
function measureBranches() {
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  const sources = coreSources.map((file) => join(root, file));
  const objects = sources.map((file) => `${basename(file, '.c')}.o`);
  run('gcc', [...FLAGS, '-O0', '--coverage', '-c', ...sources], { cwd });

  const tests = readdirSync(join(root, 'tests/c')).filter((file) =>
    /^(core\w*|heap|pace)_test\.c$/.test(file),
  );
  for (const file of tests) {
    run('gcc', [...FLAGS, join(root, 'tests/c', file), ...objects, '-lgcov', '-o', 'test'], {
      cwd,
    });
    run(join(cwd, 'test'), []);
  }

  const reports = run('gcov', ['-b', '--json-format', '--stdout', ...objects], { cwd });
  const files = reports
    .trim()
    .split('\n')
    .flatMap((report) => JSON.parse(report).files);
  const taken = new Map();
  for (const { file, lines } of files) {
    for (const { line_number, branches } of lines) {
      for (const [index, { count }] of branches.entries()) {
        const branch = `${relative(root, file)}:${line_number}, branch ${index}`;
        taken.set(branch, taken.get(branch) || count > 0);
      }
    }
  }
  return taken;
}

test("the unit tests take at least 95% of the core's branches", (t) => {
  const branches = measureBranches();
  const missed = [...branches.keys()].filter((branch) => !branches.get(branch));
  const covered = branches.size - missed.length;
  const report = [`${covered} of ${branches.size} branches`, ...missed].join('\n  missed: ');
  t.diagnostic(report);
  assert.ok(covered / branches.size >= 0.95, report);
});
