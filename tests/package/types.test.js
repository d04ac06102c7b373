import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { npmBin, root, run } from '../../js/tools/shell.js';
import { entries, importEveryEntry } from '../support/entries.js';
import { installApp, pack, scratchFolder } from '../support/install.js';

const tarball = pack();

test('publint has nothing to say', () => {
  assert.match(run(npmBin('publint'), ['run', tarball, '--strict', '--level=warning']), /All good/);
});

test('Are the Types Wrong passes every entry in every resolution mode', () => {
  const flags = ['--format=json', '--entrypoints', ...entries('.')];
  const { analysis } = JSON.parse(run(npmBin('attw'), [tarball, ...flags]));
  assert.deepEqual(analysis.problems, []);
  for (const entry of entries('.')) assert.equal(analysis.entrypoints[entry].hasTypes, true, entry);
});

const MODES = [
  ['user.cts', 'nodenext'],
  ['user.mts', 'nodenext'],
  ['user.ts', 'preserve'],
];

/** Compiles the fixture, and any further source, with the declarations checked too. */
function compile(app, source = '') {
  cpSync(join(root, 'node_modules/@types/scheduler'), join(app, 'node_modules/@types/scheduler'), {
    recursive: true,
  });
  for (const [file, mode] of MODES) {
    cpSync(new URL('fixtures/typed-user.ts', import.meta.url), join(app, file));
    writeFileSync(join(app, `more-${file}`), source);
    const flags = ['--strict', '--exactOptionalPropertyTypes', '--noEmit', '--module', mode];
    run(npmBin('tsc'), [...flags, file, `more-${file}`], { cwd: app });
  }
}

test('code that compiles against @types/scheduler compiles against the package', () => {
  compile(scratchFolder());
  const defaultImport = "import Scheduler from 'scheduler';\nScheduler.unstable_requestPaint();\n";
  compile(installApp(), importEveryEntry('scheduler') + defaultImport);
});
