// What `npm start` and `npm test` install before they build. Only Node's own modules here.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { refuseWindows, root, run, ToolError, which } from './shell.js';
import { canLink, findToolchain, NO_COMPILER, toolchains } from './toolchains.js';

/**
 * Something that must be on the machine.
 * @typedef {object} Tool
 * @property {string} name What the user is asked to install.
 * @property {string[]} packages The Debian packages that provide it.
 * @property {() => unknown} found
 */

/**
 * A program that must be on the PATH.
 * @type {(name: string, packages?: string[]) => Tool}
 */
export const program = (name, packages = [name]) => ({ name, packages, found: () => which(name) });

/**
 * The program inside the first of these macOS applications that is installed.
 * @param {[application: string, program: string][]} candidates
 */
function findApplication(...candidates) {
  return ['/Applications', join(homedir(), 'Applications')]
    .flatMap((folder) =>
      candidates.map(([name, file]) => join(folder, `${name}.app/Contents/MacOS`, file)),
    )
    .find(existsSync);
}

export const findChromium = () =>
  process.env.CHROMIUM_PATH ??
  which('chromium', 'chromium-browser', 'google-chrome') ??
  findApplication(['Chromium', 'Chromium'], ['Google Chrome', 'Google Chrome']);

export const findFirefox = () =>
  process.env.FIREFOX_PATH ??
  which('firefox-esr', 'firefox') ??
  findApplication(['Firefox', 'firefox']);

/** The tools that several suites share. @satisfies {Record<string, Tool>} */
export const tools = {
  cmake: program('cmake'),
  make: program('make'),
  emscripten: { ...toolchains.emscripten, packages: ['emscripten'] },
  anyCompiler: {
    name: 'Emscripten, wasi-sdk or clang with lld',
    packages: ['emscripten'],
    found: findToolchain,
  },
  wasi: {
    name: 'wasi-sdk (set WASI_SDK_PATH)',
    packages: ['clang-19', 'lld-19', 'wasi-libc', 'libclang-rt-19-dev-wasm32'],
    found: toolchains.wasi.found,
  },
  clang: { ...toolchains.clang, packages: ['clang', 'lld'] },
  sanitizers: {
    name: "clang's sanitizers",
    packages: ['clang', 'libclang-rt-dev'],
    found: () => canLink(which('clang'), ['-fsanitize=address,undefined']),
  },
  gcc: program('gcc', ['gcc', 'libc6-dev']),
  gxx: program('g++'),
  clangFormat: program('clang-format'),
  clangTidy: program('run-clang-tidy', ['clang-tidy']),
  pkgConfig: program('pkg-config'),
  git: program('git'),
  chromium: {
    name: 'Chromium (or set CHROMIUM_PATH)',
    packages: ['chromium'],
    found: findChromium,
  },
  firefox: { name: 'Firefox (or set FIREFOX_PATH)', packages: ['firefox-esr'], found: findFirefox },
};

/**
 * Whether apt has a version to install. Ubuntu knows the name `firefox-esr` but has no version of
 * it, and one such name would stop the whole install.
 * @param {string} name
 */
function hasCandidate(name) {
  const policy = run('apt-cache', ['policy', name], { env: { ...process.env, LC_ALL: 'C' } });
  return /^ *Candidate: (?!\(none\))/m.test(policy);
}

/**
 * Installs what is missing through apt, where there is one and we have the rights.
 * @param {Tool[]} needed
 * @returns {Tool[]} What is still missing.
 */
function install(needed) {
  refuseWindows();
  const missing = [...new Set(needed)].filter((tool) => !tool.found());
  const isRoot = process.getuid?.() === 0;
  if (missing.length === 0 || !which('apt-get') || !(isRoot || which('sudo'))) return missing;

  const packages = [...new Set(missing.flatMap((tool) => tool.packages))];
  console.error(
    `Installing system packages${isRoot ? '' : ' through sudo'}: ${packages.join(' ')}`,
  );
  const sudo = isRoot ? [] : ['sudo', ...(process.stdin.isTTY ? [] : ['--non-interactive'])];
  const [command, ...apt] = [...sudo, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  try {
    run(command, [...apt, 'update'], { stdio: 'inherit' });
    const available = packages.filter(hasCandidate);
    // Another suite, or the system's own updater, may be installing something.
    const flags = ['-y', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=600'];
    run(command, [...apt, 'install', ...flags, ...available]);
  } catch (error) {
    console.error(/** @type {Error} */ (error).message);
  }
  return missing.filter((tool) => !tool.found());
}

/** @param {Tool[]} missing */
function refuseWithout(missing) {
  if (missing.length === 0) return;
  const lines = missing.map((tool) => `  ${tool.name}; on Debian: ${tool.packages.join(' ')}`);
  throw new ToolError(`Install these, then try again:\n${lines.join('\n')}`);
}

/**
 * Installs those of the tools that are missing, or else says what to install. A slow suite calls
 * this itself for the tools that it alone needs.
 * @param {Tool[]} needed
 */
export function requireTools(...needed) {
  refuseWithout(install(needed));
}

export function installNodeModules() {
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
  const { cmake, make, emscripten } = tools;
  refuseWithout(install([cmake, make, emscripten]).filter((tool) => tool !== emscripten));
  if (!findToolchain()) throw new ToolError(NO_COMPILER);
  installNodeModules();
}

export function setUpBenchmarks() {
  setUpBuild();
  requireTools(tools.chromium, tools.firefox);
}

/**
 * Builds in a process of its own, which can import what was just installed.
 * @param {string[]} flags
 */
export function build(...flags) {
  run(process.execPath, ['js/tools/build.js', ...flags], { stdio: ['ignore', 2, 2] });
}
