// `npm test -- runtimes`: the packed package on the current Node, Deno and Bun.
import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { condaEnvironment } from '../../js/tools/conda.js';
import { run, which } from '../../js/tools/shell.js';
import { importEveryEntry } from '../support/entries.js';
import { installApp } from '../support/install.js';

const RUNTIMES = {
  node: { conda: ['nodejs', '26.10.0'], flags: [] },
  // React, which `scheduler/react` imports, reads NODE_ENV.
  deno: { conda: ['deno', '2.8.0'], flags: ['run', '--allow-read', '--allow-env=NODE_ENV'] },
  bun: { conda: ['bun', '1.3.11'], flags: ['--no-install'] },
};

/** `npm test` covers the oldest Node, so one on the PATH counts only from this version on. */
const CURRENT_NODE = 26;

const version = (program) => run(program, ['--version']).match(/\d+(\.\d+)+/)[0];

/** The pinned release, or on a machine that cannot fetch that, the runtime on the PATH. */
function findRuntime(name) {
  const onPath = !which('micromamba') && which(name);
  if (onPath && (name !== 'node' || Number.parseInt(version(onPath), 10) >= CURRENT_NODE)) {
    return onPath;
  }
  return join(condaEnvironment(...RUNTIMES[name].conda), 'bin', name);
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

    /** Fails unless the process exits by itself, well before a delay of an hour would end. */
    function output(program, ...moreFlags) {
      const env = { ...process.env, DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
      const args = [...flags, ...moreFlags, 'program.mjs', program];
      return run(runtime, args, { cwd: app, env, timeout: 120_000 });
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

    test('does not wait for a cancelled delay of an hour', () => {
      assert.equal(output('cancel'), 'cancelled\n');
    });
  });
}
