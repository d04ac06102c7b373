// `npm run lint`: Biome, tsc, clang-format and clang-tidy. It needs a build, for the types.
// `npm run lint -- file...` checks only those files. `--include=folder` names outside C headers.
// clang-tidy sees a header only through the C files that are checked with it.
import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, relative, resolve } from 'node:path';
import { parseArgs, stripVTControlCharacters } from 'node:util';
import { writeCompileCommands } from './compile-commands.js';
import { main, npmBin, root, run, ToolError, which } from './shell.js';

/** @typedef {[command: string, ...args: string[]]} Check */

/** The suite c-libraries installs the headers that this C needs, and then lints it by name. */
const NEEDS_OUTSIDE_HEADERS = /^(tests\/(c-libraries|wasm)|docs\/examples\/c\/libraries)\//;

/** tsc cannot check less than a project. These are the projects' folders, and their files. */
const TYPED_PROJECTS = {
  '.': /^(js|src)\//,
  web: /^web\//,
  'docs/examples/explorer': /^docs\/examples\/explorer\//,
};

const GENERATED = ['.git', 'build', 'dist', 'node_modules'];

const isC = (/** @type {string} */ file) => /\.(c|cpp|h|hpp)$/.test(file);
const isHeader = (/** @type {string} */ file) => /\.(h|hpp)$/.test(file);

/**
 * The files at or below a path, relative to the project's root.
 * @param {string} path
 * @returns {string[]}
 */
function filesAt(path) {
  if (!statSync(join(root, path)).isDirectory()) return [path];
  return readdirSync(join(root, path))
    .filter((name) => !GENERATED.includes(name))
    .flatMap((name) => filesAt(join(path, name)));
}

/** @param {string} path As the user typed it. */
function namedFiles(path) {
  const absolute = resolve(path);
  if (!existsSync(absolute)) throw new ToolError(`There is no file or folder ${path}`);
  return filesAt(relative(root, absolute));
}

/** @type {(files: string[]) => Check[]} */
function scriptChecks(files) {
  const others = files.filter((file) => !isC(file));
  if (others.length === 0) return [];
  const biome = ['ci', '--error-on-warnings', '--colors=off', '--no-errors-on-unmatched'];
  const projects = Object.entries(TYPED_PROJECTS)
    .filter(([, folders]) => others.some((file) => folders.test(file) && /\.m?[jt]sx?$/.test(file)))
    .map(([project]) => /** @type {Check} */ ([npmBin('tsc'), '--project', project]));
  return [[npmBin('biome'), ...biome, ...others], ...projects];
}

/**
 * @param {string[]} files
 * @param {string[]} includes
 * @param {string} database A folder for clang-tidy's compile commands.
 * @returns {Check[]}
 */
function cChecks(files, includes, database) {
  const cFiles = files.filter(isC);
  if (cFiles.length === 0) return [];
  const all = cFiles.filter((file) => !isHeader(file));
  const units = all.filter((file) => includes.length > 0 || !NEEDS_OUTSIDE_HEADERS.test(file));
  const left = all.filter((file) => !units.includes(file));
  if (left.length > 0) console.log(`Left to their own suite's clang-tidy: ${left.join(' ')}`);
  /** @type {Check} */
  const format = ['clang-format', '--dry-run', '--Werror', ...cFiles];
  if (units.length === 0) return [format];
  writeCompileCommands(database, units, includes);
  return [format, ['run-clang-tidy', '-clang-tidy-binary=clang-tidy', '-quiet', '-p', database]];
}

/** The newest release of clang-tidy and clang-format that this code is known to satisfy. */
const NEWEST_LLVM = 19;

/** @param {string} tool */
function isUntried(tool) {
  if (!tool.startsWith('clang-') || !which(tool)) return false;
  return Number(run(tool, ['--version']).match(/version (\d+)/)?.[1]) > NEWEST_LLVM;
}

/**
 * @param {Check} check
 * @returns {Promise<string | null>} What it found.
 */
async function findings([command, ...args]) {
  /** @type {string | null} */
  const found = await new Promise((settle) => {
    execFile(command, args, { cwd: root, maxBuffer: Infinity }, (error, stdout, stderr) => {
      settle(error && (stdout + stderr || error.message));
    });
  });
  if (!found) return null;
  const tool = basename(command).replace(/^run-/, '');
  // run-clang-tidy colours its output, and echoes its command for every file.
  const text = stripVTControlCharacters(found).replace(/^.*clang-tidy .*-p=.*\n/gm, '');
  if (!isUntried(tool)) return `${tool} failed:\n${text}`;
  console.log(`This ${tool} is newer than ${NEWEST_LLVM}, so it only advises:\n${text}`);
  return null;
}

await main(async () => {
  const { values, positionals } = parseArgs({
    options: { include: { type: 'string', multiple: true, default: [] } },
    allowPositionals: true,
  });
  const files = positionals.length > 0 ? positionals.flatMap(namedFiles) : filesAt('.');
  const includes = values.include.map((folder) => resolve(folder));
  const database = mkdtempSync(join(tmpdir(), 'slicewise-lint-'));
  try {
    const checks = [...scriptChecks(files), ...cChecks(files, includes, database)];
    const found = (await Promise.all(checks.map(findings))).filter(Boolean);
    if (found.length > 0) throw new ToolError(found.join('\n'));
  } finally {
    rmSync(database, { recursive: true });
  }
  console.log(`The linters passed ${files.length} file(s)`);
});
