// Finding a compiler for WebAssembly, and building a CMake preset with it.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { root, run, succeeds, ToolError, which } from './shell.js';

/**
 * Whether a compiler can compile and link a program.
 * @param {string | undefined} compiler
 * @param {string[]} flags
 */
export function canLink(compiler, flags) {
  const output = join(tmpdir(), `slicewise-probe-${process.pid}`);
  const program = 'int main(void) { return 0; }';
  const linked = !!compiler && succeeds(compiler, [...flags, '-xc', '-', '-o', output], program);
  rmSync(output, { force: true });
  return linked;
}

/** wasi-sdk has the first from release 24 on, and loses the second in release 34. */
const WASI_SDK_FILES = ['share/cmake/wasi-sdk-p1.cmake', 'share/cmake/wasi-sdk.cmake'];

function hasWasi() {
  const sdk = process.env.WASI_SDK_PATH;
  if (sdk) return WASI_SDK_FILES.some((file) => existsSync(join(sdk, file)));
  const clang = which('clang-19', 'clang');
  return ['wasm32-wasip1', 'wasm32-wasi'].some((target) => canLink(clang, [`--target=${target}`]));
}

/** In order of preference. */
export const toolchains = {
  emscripten: { name: 'Emscripten', found: () => !!which('emcc') && !!which('em-config') },
  wasi: { name: 'wasi-sdk', found: hasWasi },
  clang: {
    name: 'plain clang',
    found: () => canLink(which('clang'), ['--target=wasm32', '-nostdlib', '-Wl,--no-entry']),
  },
};

/** @typedef {keyof typeof toolchains} Toolchain */

export const NO_COMPILER =
  'No compiler for WebAssembly was found. Install Emscripten (emcc on the PATH), wasi-sdk\n' +
  '(WASI_SDK_PATH), or clang with lld. On Debian or Ubuntu: apt-get install emscripten';

/** The preset of the first toolchain that is installed. */
export function findToolchain() {
  const presets = /** @type {Toolchain[]} */ (Object.keys(toolchains));
  return presets.find((preset) => toolchains[preset].found());
}

/**
 * The environment for a compiler. Debian's emcc needs acorn from Debian's Node modules. And both it
 * and clang run the first wasm-opt on the PATH, where npm has put a version that they do not fit.
 * @returns {NodeJS.ProcessEnv}
 */
export function compilerEnv() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return {
    ...process.env,
    NODE_PATH: [process.env.NODE_PATH, '/usr/share/nodejs'].filter(Boolean).join(delimiter),
    PATH: folders
      .filter((folder) => !folder.endsWith(join('node_modules', '.bin')))
      .join(delimiter),
  };
}

/**
 * @param {string} preset
 * @returns {string} Its build folder.
 */
export function configurePreset(preset) {
  if (!which('cmake')) throw new ToolError('CMake was not found. Install CMake 3.21 or later.');
  const folder = join(root, 'build', preset);
  // CMake refuses a cache that was made in another place, as after the checkout is moved.
  const stamp = join(folder, 'made-in');
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== root) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    writeFileSync(stamp, root);
  }
  run('cmake', ['--preset', preset], { env: compilerEnv() });
  return folder;
}

/**
 * Configures and builds a preset.
 * @param {string} preset
 * @param {string[]} [targets] All of them by default.
 * @returns {string} Its build folder.
 */
export function buildPreset(preset, targets = ['all']) {
  const folder = configurePreset(preset);
  const args = ['--build', '--preset', preset, '--parallel', '4', '--target', ...targets];
  run('cmake', args, { env: compilerEnv() });
  return folder;
}
