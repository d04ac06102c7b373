// Has CTest run the C tests, the fuzzer's short pass and the coverage. tests.cmake lists them.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, run } from '../../js/tools/shell.js';
import { buildPreset } from '../../js/tools/toolchains.js';

const PRESETS = ['native', 'sanitize', 'coverage', 'wasi'];

for (const preset of PRESETS) {
  test(`ctest --preset ${preset}`, (t) => {
    buildPreset(preset);
    const output = run('ctest', ['--preset', preset, '--verbose']);
    for (const [line] of output.matchAll(/\d+ of \d+ branches|missed: .*|\d+% tests passed.*/g)) {
      t.diagnostic(line);
    }
  });
}

test('every C test in this folder is known to CTest', () => {
  const known = PRESETS.flatMap(
    (preset) => JSON.parse(run('ctest', ['--preset', preset, '--show-only=json-v1'])).tests,
  ).map(({ name }) => `${name}_test.c`);
  const files = readdirSync(join(root, 'tests/c')).filter((file) => file.endsWith('_test.c'));
  assert.deepEqual(
    files.filter((file) => !known.includes(file)),
    [],
  );
});
