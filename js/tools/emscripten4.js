// Emscripten 4.0.9, which can build for JSPI and is newer than Debian's, from conda-forge.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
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
function condaEnvironment(name, version) {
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

/**
 * Fetches Emscripten 4.0.9 if need be.
 * @returns {{ env: Record<string, string>, node: string }} The variables under which `emcc` is that
 * version, and the Node that came with it, which has JSPI.
 */
export function emscripten4() {
  const emscripten = condaEnvironment('emscripten', '4.0.9');
  // The Binaryen that conda-forge installs with it is too old, and fails at -O2.
  const binaryen = condaEnvironment('binaryen', '121');
  // Not the environment's bin folder, whose clang and linker would hide the system's.
  const tools = join(emscripten, 'lib/emscripten-4.0.9');
  return {
    env: {
      PATH: [tools, process.env.PATH].join(delimiter),
      EMSDK_PYTHON: join(emscripten, 'bin/python3'),
      EM_BINARYEN_ROOT: binaryen,
      EMCC_CFLAGS: '-Wno-version-check',
    },
    node: join(emscripten, 'bin/node'),
  };
}
