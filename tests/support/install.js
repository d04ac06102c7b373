// Installing the package as a user does: outside the checkout, in the place of `scheduler`.
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root, run } from '../../js/tools/shell.js';

const { devDependencies } = JSON.parse(readFileSync(join(root, 'package.json')));

/** A new folder, which is removed when the process exits. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'slicewise-')));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Packs dist/ as it is: building again would pull it from under the other tests. */
export function pack() {
  const folder = scratchFolder();
  const name = run('npm', ['pack', '--ignore-scripts', '--pack-destination', folder]);
  return join(folder, name.trim());
}

/** Makes a react-dom app whose `scheduler` comes from `source`, and returns its folder. */
export function installApp(source = `file:${pack()}`) {
  const folder = scratchFolder();
  const { react, 'react-dom': reactDom } = devDependencies;
  const manifest = {
    private: true,
    dependencies: { react, 'react-dom': reactDom, scheduler: source },
    overrides: { scheduler: '$scheduler' },
  };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund'], { cwd: folder });
  return folder;
}
