// Seeded random modules, from Binaryen's `wasm-opt -ttf`. Its build for npm takes seconds to start.
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { condaEnvironment } from '../../js/tools/conda.js';
import { run } from '../../js/tools/shell.js';

const FEATURES = `mutable-globals sign-ext nontrapping-float-to-int simd relaxed-simd bulk-memory
  reference-types multivalue exception-handling tail-call threads extended-const multimemory`;

const { SEED = 1, RUNS = 60 } = process.env;

/** Writes the modules into a folder, and returns their names. Every second one uses WasmGC. */
export function writeRandomModules(folder) {
  const wasmOpt = join(condaEnvironment('binaryen', '121'), 'bin/wasm-opt');
  const features = FEATURES.split(/\s+/).map((name) => `--enable-${name}`);
  mkdirSync(folder, { recursive: true });
  return Array.from({ length: Number(RUNS) }, (_, index) => {
    const name = `random-${SEED}-${index}.wasm`;
    const file = join(folder, name);
    writeFileSync(file, createHash('shake256', { outputLength: 20_000 }).update(name).digest());
    const gc = index % 2 ? ['--enable-gc'] : [];
    // The bits of a NaN may differ from one run to the next.
    run(wasmOpt, ['-ttf', file, ...features, ...gc, '--denan', '-o', file]);
    return name;
  });
}
