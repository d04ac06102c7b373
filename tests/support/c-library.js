// Builds the C library and programs that use it, the way its users do.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../../js/tools/shell.js';
import { compilerEnv } from '../../js/tools/toolchains.js';

/** Resolves to what the command printed, and rejects if it fails or warns. */
export async function sh(command, args, { env, cwd } = {}) {
  // Emscripten 4's first link builds libc, which takes many minutes on a slow machine.
  const options = { cwd, env: { ...compilerEnv(), ...env }, timeout: 20 * 60_000 };
  const { stdout, stderr } = await promisify(execFile)(command, args, options);
  // Emscripten 4 warns of every use of -sJSPI.
  assert.doesNotMatch(stderr, /warning: (?!.*JSPI.* is still experimental)/);
  return stdout;
}

export const toolchainFlag = (name) => `--toolchain=${join(root, `src/cmake/${name}.cmake`)}`;

/** Configures and builds a CMake project. */
export async function cmake(source, build, flags = [], options = {}) {
  await sh('cmake', ['-S', source, '-B', build, ...flags], options);
  await sh('cmake', ['--build', build, '--parallel', '2'], options);
}

export async function pkgConfig(prefix) {
  const env = { PKG_CONFIG_PATH: join(prefix, 'lib/pkgconfig') };
  return (await sh('pkg-config', ['--cflags', '--libs', 'slicewise'], { env })).trim().split(' ');
}

/** Links the driver into `output`, which then defines `createDriver`. */
export function linkDriver(output, flags) {
  const hasStacks = flags.includes('-sASYNCIFY') || flags.includes('-sJSPI');
  return sh('emcc', [
    join(root, 'tests/support/c-driver.c'),
    ...(hasStacks ? [join(root, 'tests/support/c-driver-calls.c'), '-lslicewise_auto_yield'] : []),
    ...['-sMODULARIZE', '-sEXPORT_NAME=createDriver', '-sSINGLE_FILE', '-o', output],
    ...flags,
  ]);
}

/** The arguments with which the program of large-frames.c overflows in each of its ways. */
export const LARGE_FRAMES = {
  source: join(root, 'tests/c-consumers/large-frames.c'),
  ways: [[], ['variable']],
  message: /Aborted\(slicewise: a job overflowed its stack of 131072 bytes; raise its stack_size/,
};

const FIRST = 'cancelled\nrefused\ndelay_ms is negative, infinite or NaN\n';
const TASKS = 'failed: boom\nfreed\nfailed: an exception that is no std::exception\n';
const JOBS = 'failed: at once\nunwound\nfailed: after a pause\n';
const RETHROWN = "failed: the first's own\nfailed: the second's own\n";

/** A C++ program, and what it prints where stacks can be switched and where they cannot. */
export const LAMBDAS = {
  source: join(root, 'tests/support/c-lambdas.cpp'),
  withJobs: `${FIRST}${TASKS}${JOBS}${RETHROWN}uncaught: 0\n`,
  withoutJobs: `${FIRST}no stacks\n${TASKS}uncaught: 0\n`,
};
