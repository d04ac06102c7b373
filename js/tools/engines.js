// Turns a compiled module into JavaScript sources: its bytes inlined, and its wasm2js translation.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.js';
import { translate } from './translate.js';

/** The modules that the package ships, each as `#<name>-engine`. */
export const MODULES = ['core', 'lanes', 'rewriter'];

/** Binaryen is slow, so an engine is written again only when its module or one of these changes. */
const RECIPE = [
  'js/tools/engines.js',
  'js/tools/translate.js',
  'node_modules/binaryen/package.json',
].map((path) => join(root, path));

/** @param {string[]} files */
const hashOf = (files) =>
  files.reduce((hash, file) => hash.update(readFileSync(file)), createHash('sha256')).digest('hex');

const EMSCRIPTEN_EXPORTS = [
  '_initialize',
  '__errno_location',
  '__indirect_function_table',
  'stackAlloc',
  'stackRestore',
  'stackSave',
];

/**
 * Drops what only Emscripten's runtime would call, and optimises what is left.
 * @param {string} file
 */
async function optimise(file) {
  const { default: binaryen } = await import('binaryen');
  const module = binaryen.readBinary(readFileSync(file));
  for (const name of EMSCRIPTEN_EXPORTS) module.removeExport(name);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(1);
  binaryen.setTrapsNeverHappen(true);
  module.runPasses(['strip-producers', 'strip-target-features', 'flatten', 'rereloop']);
  module.optimize();
  return module.emitBinary();
}

/**
 * @param {string} folder A preset's build folder.
 * @param {string} name
 * @returns {Promise<{ wasm: string, noWasm: string }>} Two modules that export `instantiate`, or
 *   for the rewriter its bytes in `base64`.
 */
export async function writeEngine(folder, name) {
  const compiled = join(folder, 'modules', `${name}.wasm`);
  const shipped = join(folder, 'modules', `${name}.min.wasm`);
  const wasm = join(folder, 'modules', `${name}-engine.js`);
  if (name === 'rewriter') {
    // It gets no translation: without WebAssembly, there is nothing to rewrite a module for.
    writeFileSync(wasm, `export const base64 = '${readFileSync(compiled, 'base64')}';\n`);
    return { wasm, noWasm: wasm };
  }
  const noWasm = join(folder, 'modules', `${name}-engine.no-wasm.js`);
  const stamp = join(folder, 'modules', `${name}.inputs`);
  const inputs = hashOf([compiled, ...RECIPE]);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === inputs) return { wasm, noWasm };

  const bytes = await optimise(compiled);
  writeFileSync(shipped, bytes);
  const translated = translate(shipped);
  const engine = JSON.stringify(join(root, 'js/shared/engine.js'));
  writeFileSync(
    noWasm,
    `import { javaScriptEngine } from ${engine};\n${translated}` +
      "export const instantiate = () => javaScriptEngine(translated, 'The no-wasm condition is set');\n",
  );
  writeFileSync(
    wasm,
    `import { wasmWithFallback } from ${engine};\n${translated}` +
      `export const instantiate = wasmWithFallback('${Buffer.from(bytes).toString('base64')}', translated);\n`,
  );
  writeFileSync(stamp, inputs);
  return { wasm, noWasm };
}
