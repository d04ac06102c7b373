import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from '../../js/tools/shell.js';
import { coreSources } from '../c/core-sources.js';

export const folder = join(root, 'build/fuzz');

/** Builds the libFuzzer target under the sanitizers, and returns its command line. */
export function buildFuzzer() {
  mkdirSync(folder, { recursive: true });
  const program = join(folder, 'core_fuzz');
  const harness = ['core_fuzz', 'host', 'invariants', 'model'].map(
    (name) => `tests/fuzz/${name}.c`,
  );
  run('clang', [
    ...['-std=c11', '-O1', '-g', '-Wall', '-Wextra', '-Wpedantic', '-Wshadow', '-Werror'],
    ...['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all'],
    // An input has no magic numbers to find, and tracing comparisons takes most of the time.
    '-fno-sanitize-coverage=trace-cmp',
    ...['-Isrc', '-Isrc/include', ...harness, ...coreSources, '-o', program],
  ]);
  return [program, '-max_len=400', '-len_control=0', `-artifact_prefix=${folder}/`];
}
