// Emscripten 4.0.9, which can build for JSPI and is newer than Debian's, from conda-forge.
import { delimiter, join } from 'node:path';
import { condaEnvironment } from './conda.js';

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
