import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root, run } from '../../js/tools/shell.js';
import { entries } from '../support/entries.js';
import { installApp, scratchFolder } from '../support/install.js';

function checkInstalled(app) {
  const copies = readdirSync(app, { recursive: true }).filter(
    (path) =>
      basename(dirname(path)) === 'node_modules' && /scheduler|slicewise/.test(basename(path)),
  );
  assert.deepEqual(copies, ['node_modules/scheduler']);

  const node = (...args) => run(process.execPath, args, { cwd: app, timeout: 60_000 });
  cpSync(new URL('fixtures/render.cjs', import.meta.url), join(app, 'render.cjs'));
  for (const [engine, ...flags] of [['wasm'], ['js', '--conditions=no-wasm']]) {
    assert.deepEqual(JSON.parse(node(...flags, 'render.cjs', join(root, 'node_modules/jsdom'))), {
      text: 'Hello',
      reactDomGets: 'slicewise',
      reactUsesOurQueue: true,
      engine,
    });
    node(...flags, ...entries('scheduler').map((entry) => `--import=${entry}`), '--eval=0');
  }
}

/** A repository of the files as they are now, whatever state the checkout's own is in. */
function snapshot() {
  const folder = scratchFolder();
  const files = run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of files.split('\0').filter((name) => name && existsSync(join(root, name)))) {
    cpSync(join(root, file), join(folder, file));
  }
  const git = (...args) => run('git', args, { cwd: folder });
  const settings = ['user.name=test', 'user.email=test@example.com', 'commit.gpgSign=false'];
  git('init');
  git('add', '.');
  git(...settings.flatMap((setting) => ['-c', setting]), 'commit', '--message=Snapshot');
  return folder;
}

test('from the tarball, react-dom runs on one copy and one queue', () => {
  checkInstalled(installApp());
});

test('from a git URL, which builds it, react-dom runs on one copy and one queue', () => {
  checkInstalled(installApp(`git+${pathToFileURL(snapshot())}`));
});
