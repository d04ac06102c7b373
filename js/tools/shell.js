// Running other programs. Only Node's own modules, since set-up needs this before `npm ci`.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** A failure that the user can mend: its message is printed without a stack. */
export class ToolError extends Error {}

/** The build runs Unix programs, so on Windows every one of them would seem to be missing. */
export function refuseWindows() {
  if (process.platform !== 'win32') return;
  throw new ToolError(
    'Building Slicewise on Windows needs WSL: run "wsl --install", then clone and build inside it.\n' +
      'The package that it builds is the same on every system.',
  );
}

/**
 * The path of the first of these programs that is on the PATH.
 * @param {string[]} names
 */
export function which(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/**
 * Whether a command exists and exits with 0.
 * @param {string} command
 * @param {string[]} args
 * @param {string} [input]
 */
export function succeeds(command, args, input) {
  return spawnSync(command, args, { cwd: root, input }).status === 0;
}

/**
 * Runs a command at the project's root, and returns what it printed unless `stdio` says otherwise.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(command, args, options) {
  const result = spawnSync(command, args, { cwd: root, maxBuffer: Infinity, ...options });
  if (result.status !== 0) {
    const output = result.error?.message ?? `${result.stdout ?? ''}${result.stderr ?? ''}`;
    throw new ToolError(`This failed: ${command} ${args.join(' ')}\n${output}`);
  }
  return String(result.stdout ?? '');
}

/**
 * Writes a file, and makes its folder if that is missing.
 * @param {string} path
 * @param {string} text
 */
export function writeFile(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** The path of a dev dependency's command. @param {string} name */
export const npmBin = (name) => join(root, 'node_modules/.bin', name);

/**
 * Runs the body of a command-line tool.
 * @param {() => unknown} body
 */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    const { code = '', message } = /** @type {NodeJS.ErrnoException} */ (error);
    const isUserError = error instanceof ToolError || `${code}`.startsWith('ERR_PARSE_ARGS');
    console.error(isUserError ? message : error);
    process.exitCode = 1;
  }
}
