// What `npm start` and `npm test` install before they build. Only Node's own modules here.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, succeeds, ToolError, which } from './shell.js';
import { canLink, findToolchain, NO_COMPILER, toolchains } from './toolchains.js';

/** @typedef {{ name: string, packages: string[], found(): unknown }} Need */

/** @type {(name: string, packages?: string[]) => Need} */
const program = (name, packages = [name]) => ({ name, packages, found: () => which(name) });

export const findChromium = () =>
  process.env.CHROMIUM_PATH ?? which('chromium', 'chromium-browser', 'google-chrome');
export const findFirefox = () => process.env.FIREFOX_PATH ?? which('firefox-esr', 'firefox');

const BUILD_TOOLS = [program('cmake'), program('make')];
/** @type {Need} */
const EMSCRIPTEN = { ...toolchains.emscripten, packages: ['emscripten'] };

/** @type {Need[]} */
const BROWSERS = [
  { name: 'Chromium (or set CHROMIUM_PATH)', packages: ['chromium'], found: findChromium },
  { name: 'Firefox (or set FIREFOX_PATH)', packages: ['firefox-esr'], found: findFirefox },
];

/** @type {Need[]} */
const TEST_TOOLS = [
  {
    name: 'wasi-sdk (set WASI_SDK_PATH)',
    packages: ['clang-19', 'lld-19', 'wasi-libc', 'libclang-rt-19-dev-wasm32'],
    found: toolchains.wasi.found,
  },
  { ...toolchains.clang, packages: ['clang', 'lld'] },
  {
    name: "clang's sanitizers",
    packages: ['clang', 'libclang-rt-dev'],
    found: () => canLink(which('clang'), ['-fsanitize=address,undefined']),
  },
  program('gcc', ['gcc', 'libc6-dev']),
  program('g++'),
  program('clang-format'),
  program('clang-tidy'),
  program('pkg-config'),
  program('git'),
];

/**
 * Installs what is missing through apt, where there is one and we have the rights.
 * @param {Need[]} needs
 * @returns {Need[]} What is still missing.
 */
function install(needs) {
  const missing = needs.filter((need) => !need.found());
  const isRoot = process.getuid?.() === 0;
  if (missing.length === 0 || !which('apt-get') || !(isRoot || which('sudo'))) return missing;

  const packages = [...new Set(missing.flatMap((need) => need.packages))];
  console.error(
    `Installing system packages${isRoot ? '' : ' through sudo'}: ${packages.join(' ')}`,
  );
  const sudo = isRoot ? [] : ['sudo', ...(process.stdin.isTTY ? [] : ['--non-interactive'])];
  const [command, ...apt] = [...sudo, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  try {
    run(command, [...apt, 'update'], { stdio: 'inherit' });
    // One name that this release lacks must not stop the others.
    const known = packages.filter((name) => succeeds('apt-cache', ['show', name]));
    run(command, [...apt, 'install', '-y', '--no-install-recommends', ...known]);
  } catch (error) {
    console.error(/** @type {Error} */ (error).message);
  }
  return missing.filter((need) => !need.found());
}

/** @param {Need[]} missing */
function refuseWithout(missing) {
  if (missing.length === 0) return;
  const lines = missing.map((need) => `  ${need.name}; on Debian: ${need.packages.join(' ')}`);
  throw new ToolError(`Install these, then try again:\n${lines.join('\n')}`);
}

function installNodeModules() {
  /** @type {(path: string) => any} */
  const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));
  const locked = readJson('package-lock.json').packages;
  const upToDate = Object.keys(locked[''].devDependencies).every((name) => {
    const manifest = `node_modules/${name}/package.json`;
    const { version } = locked[`node_modules/${name}`];
    return existsSync(join(root, manifest)) && readJson(manifest).version === version;
  });
  if (upToDate) return;
  console.error('Installing npm packages');
  // Without scripts, since `prepare` would build before the caller does.
  run('npm', ['ci', '--ignore-scripts', '--include=dev'], { stdio: ['ignore', 2, 2] });
}

/** Enough to build: Emscripten if it can be had, otherwise any compiler that is there. */
export function setUpBuild() {
  refuseWithout(install([...BUILD_TOOLS, EMSCRIPTEN]).filter((need) => need !== EMSCRIPTEN));
  if (!findToolchain()) throw new ToolError(NO_COMPILER);
  installNodeModules();
}

export function setUpBenchmarks() {
  setUpBuild();
  refuseWithout(install(BROWSERS));
}

export function setUpTests() {
  refuseWithout(install([...BUILD_TOOLS, EMSCRIPTEN, ...BROWSERS, ...TEST_TOOLS]));
  installNodeModules();
}

/**
 * Builds in a process of its own, which can import what was just installed.
 * @param {string[]} flags
 */
export function build(...flags) {
  run(process.execPath, ['js/tools/build.js', ...flags], { stdio: ['ignore', 2, 2] });
}
