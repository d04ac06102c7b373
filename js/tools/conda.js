// Programs from conda-forge, for the slow suites that need newer ones than Debian has.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { run, ToolError, which } from './shell.js';

/** Outside the checkout, so that every clone on a machine shares one download. */
export const cacheFolder = join(
  process.env.XDG_CACHE_HOME || join(homedir(), '.cache'),
  'slicewise',
);

/**
 * Installs a package of conda-forge in an environment of its own, unless it is there already.
 * @param {string} name
 * @param {string} version
 * @returns {string} The environment's folder.
 */
export function condaEnvironment(name, version) {
  const folder = join(cacheFolder, `${name}-${version}`);
  const stamp = join(folder, 'complete');
  if (existsSync(stamp)) return folder;
  if (!which('micromamba')) {
    throw new ToolError(
      `Fetching ${name} ${version} from conda-forge needs micromamba, which is not on the PATH.\n` +
        'Install it from https://mamba.readthedocs.io, then try again.',
    );
  }
  console.error(`Installing ${name} ${version} in ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  run('micromamba', ['create', '--yes', '--prefix', folder, ...channel, `${name}=${version}`]);
  writeFileSync(stamp, '');
  return folder;
}
