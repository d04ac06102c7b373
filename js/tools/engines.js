// Turns a compiled module into JavaScript sources: its bytes inlined, and its wasm2js translation.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, ToolError } from './shell.js';
import { translate } from './translate.js';

/** The modules that the package ships, each as `#<name>-engine`. */
export const MODULES = ['core', 'lanes', 'rewriter'];

const HOOK = join(root, 'src/wasm/hook.wat');
const PLAIN_HOOK = join(root, 'src/wasm/plain-hook.wat');

/** Binaryen is slow, so an engine is written again only when its module or one of these changes. */
const OTHER_INPUTS = [
  HOOK,
  PLAIN_HOOK,
  join(root, 'js/tools/engines.js'),
  join(root, 'js/tools/translate.js'),
  join(root, 'node_modules/binaryen/package.json'),
];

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

/** @param {string} file In WebAssembly's text format. */
async function assemble(file) {
  const { default: binaryen } = await import('binaryen');
  const module = binaryen.parseText(readFileSync(file, 'utf8'));
  module.setFeatures(binaryen.Features.ExceptionHandling | binaryen.Features.ReferenceTypes);
  if (!module.validate()) throw new ToolError(`${file} is not a valid module`);
  return module.emitBinary();
}

/** @param {Uint8Array} bytes */
const base64Of = (bytes) => Buffer.from(bytes).toString('base64');

/**
 * The rewriter gets no translation: without WebAssembly, there is nothing to rewrite a module for.
 * @param {string} compiled
 */
async function rewriterSources(compiled) {
  const source =
    `export const rewriterBase64 = '${base64Of(readFileSync(compiled))}';\n` +
    `export const hookBase64 = '${base64Of(await assemble(HOOK))}';\n` +
    `export const plainHookBase64 = '${base64Of(await assemble(PLAIN_HOOK))}';\n`;
  return { wasm: source, noWasm: source };
}

/** @param {string} compiled */
async function translatedSources(compiled) {
  const bytes = await optimise(compiled);
  const shipped = compiled.replace(/wasm$/, 'min.wasm');
  writeFileSync(shipped, bytes);
  const translated = translate(shipped);
  const engine = JSON.stringify(join(root, 'js/shared/engine.js'));
  return {
    wasm:
      `import { wasmWithFallback } from ${engine};\n${translated}` +
      `export const instantiate = wasmWithFallback('${base64Of(bytes)}', translated);\n`,
    noWasm:
      `import { javaScriptEngine } from ${engine};\n${translated}` +
      "export const instantiate = () => javaScriptEngine(translated, 'The no-wasm condition is set');\n",
  };
}

/**
 * @param {string} folder A preset's build folder.
 * @param {string} name
 * @returns {Promise<{ wasm: string, noWasm: string }>} The paths of two modules that export
 *   `instantiate`, or for the rewriter what js/wasm/engine.d.ts declares.
 */
export async function writeEngine(folder, name) {
  const compiled = join(folder, 'modules', `${name}.wasm`);
  const wasm = join(folder, 'modules', `${name}-engine.js`);
  const noWasm = join(folder, 'modules', `${name}-engine.no-wasm.js`);
  const stamp = join(folder, 'modules', `${name}.inputs`);
  const inputs = hashOf([compiled, ...OTHER_INPUTS]);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === inputs) return { wasm, noWasm };

  const sources = await (name === 'rewriter' ? rewriterSources : translatedSources)(compiled);
  writeFileSync(wasm, sources.wasm);
  writeFileSync(noWasm, sources.noWasm);
  writeFileSync(stamp, inputs);
  return { wasm, noWasm };
}
