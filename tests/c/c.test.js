// Builds every tests/c/*_test.c with each preset, and runs it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { root } from '../../js/tools/shell.js';
import { buildPreset } from '../../js/tools/toolchains.js';

const programs = readdirSync(join(root, 'tests/c'))
  .filter((file) => file.endsWith('_test.c'))
  .map((file) => file.replace('.c', ''));

const launchers = {
  native: [],
  sanitize: [],
  wasi: [process.execPath, '--no-warnings', join(root, 'tests/c/run-wasi.js')],
};

for (const [preset, launcher] of Object.entries(launchers)) {
  describe(`C, ${preset}`, () => {
    let folder;
    before(() => {
      folder = buildPreset(preset, programs);
    });
    for (const program of programs) {
      test(program, (t) => {
        const [command, ...args] = [...launcher, join(folder, 'tests', program)];
        const { status, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8' });
        assert.equal(status, 0, `${stdout}${stderr}`);
        const cases = stdout.match(/^ok /gm) ?? [];
        assert.ok(cases.length > 0, 'it ran no case');
        t.diagnostic(`${cases.length} cases`);
      });
    }
  });
}
