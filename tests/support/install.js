// Installing the package as a user does: outside the checkout, in the place of `scheduler`.
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root, run } from '../../js/tools/shell.js';

const { devDependencies } = JSON.parse(readFileSync(join(root, 'package.json')));

/** A new folder, which is removed when the process exits. */
export function scratchFolder(parent = tmpdir()) {
  const folder = realpathSync(mkdtempSync(join(parent, 'slicewise-')));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

let tarball;

/** Packs the built files as they are: building again would pull them from under the other tests. */
export function pack() {
  if (!tarball) {
    const folder = scratchFolder();
    const name = run('npm', ['pack', '--ignore-scripts', '--pack-destination', folder]);
    tarball = join(folder, name.trim());
  }
  return tarball;
}

/** The dependencies of an app whose `scheduler` comes from `source`. */
export const appDependencies = ({
  source = `file:${pack()}`,
  react = devDependencies.react,
} = {}) => ({
  react,
  'react-dom': react,
  scheduler: source,
});

/**
 * Makes a react-dom app as the manual says, and returns its folder. An app that is made `inside` a
 * folder can use the tools that are installed there. `fields` go into its package.json.
 */
export function installApp({ source, react, inside, dependencies, ...fields } = {}) {
  const folder = scratchFolder(inside);
  const manifest = {
    private: true,
    dependencies: { ...appDependencies({ source, react }), ...dependencies },
    overrides: { scheduler: '$scheduler' },
    ...fields,
  };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund'], { cwd: folder });
  return folder;
}
