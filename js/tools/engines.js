// Turns a compiled module into JavaScript sources: its bytes inlined, and its wasm2js translation.
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { npmBin, root, run } from './shell.js';

/** The modules that the package ships, each as `#<name>-engine`. */
export const MODULES = ['core', 'lanes'];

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
  module.runPasses(['strip-producers', 'strip-target-features']);
  module.optimize();
  module.optimize();
  return module.emitBinary();
}

/**
 * wasm2js writes a module that instantiates itself once; in a function it does so at every call.
 * @param {string} file
 */
function translate(file) {
  const body = run(npmBin('wasm2js'), ['-O', file]).replace(/^export .*\n/gm, '');
  return `function translated() {\n${body}return retasmFunc;\n}\n`;
}

/**
 * @param {string} folder A preset's build folder.
 * @param {string} name
 * @returns {Promise<{ wasm: string, noWasm: string }>} Two modules that export `instantiate`.
 */
export async function writeEngine(folder, name) {
  const compiled = join(folder, 'modules', `${name}.wasm`);
  const shipped = join(folder, 'modules', `${name}.min.wasm`);
  const wasm = join(folder, 'modules', `${name}-engine.js`);
  const noWasm = join(folder, 'modules', `${name}-engine.no-wasm.js`);
  const inputs = [compiled, fileURLToPath(import.meta.url)];
  const fresh =
    existsSync(wasm) && inputs.every((f) => statSync(f).mtimeMs < statSync(wasm).mtimeMs);
  if (fresh) return { wasm, noWasm };

  const bytes = await optimise(compiled);
  writeFileSync(shipped, bytes);
  const translated = translate(shipped);
  const engine = JSON.stringify(join(root, 'js/engine/engine.js'));
  writeFileSync(
    noWasm,
    `import { javaScriptEngine } from ${engine};\n${translated}` +
      "export const instantiate = () => javaScriptEngine(translated, 'The no-wasm condition is set');\n",
  );
  // A list of numbers needs no decoder, and compresses better than base64.
  writeFileSync(
    wasm,
    `import { wasmWithFallback } from ${engine};\n${translated}` +
      `export const instantiate = wasmWithFallback(() => new Uint8Array([${bytes}]), translated);\n`,
  );
  return { wasm, noWasm };
}
