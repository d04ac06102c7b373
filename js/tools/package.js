// Builds dist/. Each entry is CommonJS behind an ES wrapper, so both ways in share one queue.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { rollup } from 'rollup';
import { constantsFile, writeConstants } from './constants.js';
import { MODULES, writeEngine } from './engines.js';
import { npmBin, root, run } from './shell.js';
import { buildPreset } from './toolchains.js';

/** @type {{ exports: Record<string, { require?: string }> }} */
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** The export that requires `dist/<name>.cjs` is built from `js/<name>.js`. */
const ENTRIES = Object.values(manifest.exports).flatMap((paths) =>
  paths.require ? [basename(paths.require, '.cjs')] : [],
);

/** In one file, since each file that the main entry requires adds to the time of its import. */
const GLUE = ['hosts', 'priorities', 'scheduler', 'task'].map((name) =>
  join(root, `js/queue/${name}.js`),
);

/**
 * The glue gets its own copy of `#constants`, or it would carry those of every other entry.
 * @type {import('rollup').Plugin}
 */
const constants = {
  name: 'constants',
  resolveId(id, importer = '') {
    if (id !== '#constants') return null;
    return GLUE.includes(importer) ? `${constantsFile}?glue` : constantsFile;
  },
  load: (id) => (id.startsWith(constantsFile) ? readFileSync(constantsFile, 'utf8') : null),
};

/**
 * The main entry exports the queue's functions as one object: unpacking it name by name costs 150
 * gzipped bytes. The dead assignment lists the names for Node, and minifiers drop it.
 * @type {import('rollup').Plugin}
 */
const slimMainEntry = {
  name: 'slim-main-entry',
  renderChunk(code, { name, exports }) {
    const whole = `module.exports = $1;\n0 && (module.exports = { ${exports.join(', ')} });\n`;
    return name === 'index' ? code.replace(/const \{[^}]*\} = (.*);[\s\S]*/, whole) : null;
  },
};

/**
 * @param {Record<string, string>} input
 * @param {string} dist
 */
async function bundle(input, dist) {
  const build = await rollup({
    input,
    external: (id) => id.endsWith('-engine'),
    plugins: [constants, slimMainEntry],
    onwarn: (warning) => {
      throw new Error(warning.message);
    },
  });
  const { output } = await build.write({
    dir: dist,
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: 'shared/[name].cjs',
    manualChunks: (id) => (GLUE.includes(id) ? 'scheduler' : null),
    hoistTransitiveImports: false,
    minifyInternalExports: true,
    generatedCode: { constBindings: true },
  });
  return output.filter((chunk) => chunk.type === 'chunk').filter((chunk) => chunk.isEntry);
}

/**
 * Builds a toolchain's modules into the files that `imports` in package.json names.
 * @param {import('./toolchains.js').Toolchain} toolchain
 * @param {string} dist
 */
export async function buildEngines(toolchain, dist) {
  const targets = MODULES.map((name) => `${name}_module`);
  const folder = buildPreset(toolchain, targets);
  for (const name of MODULES) {
    const { wasm, noWasm } = await writeEngine(folder, name);
    await bundle({ [`engines/${name}`]: wasm }, dist);
    await bundle({ [`engines/${name}.no-wasm`]: noWasm }, dist);
  }
}

/**
 * @param {string} dist
 * @param {import('rollup').OutputChunk} entry
 */
function writeWrappers(dist, { name, exports }) {
  const files = {
    mjs: `import entry from './${name}.cjs';\nexport const { ${exports.join(', ')} } = entry;\nexport default entry;\n`,
    'd.cts': `export * from './types/${name}.js';\n`,
    'd.mts': `import * as entry from './${name}.cjs';\nexport * from './${name}.cjs';\nexport default entry;\n`,
  };
  for (const [extension, text] of Object.entries(files)) {
    writeFileSync(join(dist, `${name}.${extension}`), text);
  }
}

/** @param {import('./toolchains.js').Toolchain} toolchain */
export async function buildPackage(toolchain) {
  const dist = join(root, 'dist');
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(join(dist, 'types'), { recursive: true });
  writeConstants();
  await buildEngines(toolchain, dist);

  const input = Object.fromEntries(ENTRIES.map((name) => [name, join(root, `js/${name}.js`)]));
  for (const entry of await bundle(input, dist)) writeWrappers(dist, entry);

  run(npmBin('tsc'), ['--project', 'js']);
  writeFileSync(join(dist, 'types/package.json'), '{ "type": "commonjs" }\n');
}
