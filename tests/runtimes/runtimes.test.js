// `npm run test:runtimes`: the packed package on the current Node, Deno and Bun.
import assert from 'node:assert/strict';
import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { root, run, which } from '../../js/tools/shell.js';
import { importEveryEntry } from '../support/entries.js';
import { installApp } from '../support/install.js';

/** `npm test` covers the oldest Node, so one on the PATH counts only from this version on. */
const CURRENT_NODE = 26;

const RUNTIMES = {
  node: { conda: `nodejs>=${CURRENT_NODE}`, flags: [] },
  deno: { conda: 'deno', flags: ['run', '--allow-read'] },
  bun: { conda: 'bun', flags: ['--no-install'] },
};

const version = (program) => run(program, ['--version']).match(/\d+(\.\d+)+/)[0];

function findRuntime(name) {
  const onPath = which(name);
  if (onPath && (name !== 'node' || Number.parseInt(version(onPath), 10) >= CURRENT_NODE)) {
    return onPath;
  }
  const prefix = join(root, 'build/runtimes', name);
  const installed = join(prefix, 'bin', name);
  if (existsSync(installed)) return installed;
  const { conda } = RUNTIMES[name];
  assert.ok(
    which('micromamba'),
    `Put ${conda} on the PATH, or micromamba to fetch it from conda-forge`,
  );
  run('micromamba', ['create', '--yes', '--prefix', prefix, '--channel', 'conda-forge', conda]);
  return installed;
}

const app = installApp();
cpSync(new URL('program.mjs', import.meta.url), join(app, 'program.mjs'));
writeFileSync(join(app, 'entries.mjs'), importEveryEntry('scheduler'));

for (const [name, { flags }] of Object.entries(RUNTIMES)) {
  describe(name, () => {
    let runtime;
    before(() => {
      runtime = findRuntime(name);
      console.log(`${name} ${version(runtime)}`);
    });

    /** Fails unless the process exits by itself, well before a delay of 60 s would end. */
    function output(program, ...moreFlags) {
      const env = { ...process.env, DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
      const args = [...flags, ...moreFlags, 'program.mjs', program];
      return run(runtime, args, { cwd: app, env, timeout: 20_000 });
    }
    const done = (engine) => ({ order: [1, 3, 4], slices: 50, oneQueue: true, engine });

    test('loads every entry, works on wasm and exits', () => {
      assert.deepEqual(JSON.parse(output('work')), done('wasm'));
    });

    test('does the same under the no-wasm condition', () => {
      assert.deepEqual(JSON.parse(output('work', '--conditions=no-wasm')), done('js'));
    });

    test('does the same on a MessageChannel', () => {
      assert.deepEqual(JSON.parse(output('work-on-messages')), done('wasm'));
    });

    test('does not wait for a cancelled delay of 60 s', () => {
      assert.equal(output('cancel'), 'cancelled\n');
    });
  });
}
