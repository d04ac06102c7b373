// Builds the package:
//
//   dist/default/   the entries as CommonJS, each behind an ES wrapper, so both share one queue
//   dist/no-wasm/   the same files with other engines, which `exports` picks by that condition
//   dist/browser/   the entries as ES modules, for a page without a bundler
//   dist/types/     their declarations
//
// forwarders.js adds the short files that lead to these from other paths.
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { rollup } from 'rollup';
import { inlineConstants, writeConstants } from './constants.js';
import { MODULES, writeEngine } from './engines.js';
import { writeRootFiles, writeWrappers } from './forwarders.js';
import { lower } from './lower.js';
import { npmBin, root, run, writeFile } from './shell.js';
import { buildPreset } from './toolchains.js';

/** @import { InputOptions, OutputOptions, Plugin } from 'rollup' */

/** Each file js/<name>.js is an entry. @type {Record<string, string>} */
const ENTRIES = Object.fromEntries(
  readdirSync(join(root, 'js'))
    .filter((file) => file.endsWith('.js'))
    .map((file) => [basename(file, '.js'), join(root, 'js', file)]),
);

/** @type {OutputOptions} */
const COMMON_JS = { format: 'cjs', plugins: [{ name: 'lower', renderChunk: lower }] };

/** @type {OutputOptions} */
const ES_MODULES = { format: 'es' };

/** @type {Plugin} */
const constants = { name: 'constants', transform: inlineConstants };

/**
 * Leaves each engine as a file of its own, which is named by a relative path.
 * @type {Plugin}
 */
const externalEngines = {
  name: 'external-engines',
  resolveId(id) {
    const name = id.match(/^#(\w+)-engine$/)?.[1];
    return name ? { id: join(root, `js/engines/${name}.js`), external: 'relative' } : null;
  },
};

/**
 * `import Scheduler from 'scheduler'` is common, and a real ES module has to spell that out.
 * @type {Plugin}
 */
const defaultExports = {
  name: 'default-exports',
  resolveId: (id, _importer, { isEntry }) => (isEntry ? `${id}?with-default` : null),
  load(id) {
    const [file, query] = id.split('?');
    if (query !== 'with-default') return null;
    const from = `from ${JSON.stringify(file)};\n`;
    return `export * ${from}import * as entry ${from}export default entry;\n`;
  },
};

const SHARED_FILES = {
  // In one file, since each file that the main entry requires adds to the time of its import.
  glue: ['hosts', 'page-events', 'scheduler'].map((name) => join(root, `js/queue/${name}.js`)),
};

/**
 * @param {InputOptions} input
 * @param {OutputOptions} output
 * @returns {Promise<import('rollup').OutputChunk[]>} The entries.
 */
async function bundle(input, output) {
  const build = await rollup({
    ...input,
    onwarn(warning) {
      throw new Error(warning.message);
    },
  });
  const written = await build.write({
    chunkFileNames: 'shared/[name].js',
    ...(output.dir && { manualChunks: SHARED_FILES }),
    hoistTransitiveImports: false,
    minifyInternalExports: false,
    ...output,
  });
  return written.output.filter((file) => file.type === 'chunk').filter((chunk) => chunk.isEntry);
}

/**
 * Builds a toolchain's modules into the folders named `engines`.
 * @param {import('./toolchains.js').Toolchain} toolchain
 * @param {string} dist
 */
export async function buildEngines(toolchain, dist) {
  const targets = MODULES.map((name) => `${name}_module`);
  const folder = buildPreset(toolchain, targets);
  for (const name of MODULES) {
    const { wasm, noWasm } = await writeEngine(folder, name);
    /** @type {[path: string, input: string, format: OutputOptions][]} */
    const files = [
      [`default/engines/${name}.js`, wasm, COMMON_JS],
      [`no-wasm/engines/${name}.js`, noWasm, COMMON_JS],
      [`browser/engines/${name}.js`, wasm, ES_MODULES],
      [`browser/engines/${name}.no-wasm.js`, noWasm, ES_MODULES],
    ];
    for (const [path, input, format] of files) {
      await bundle({ input }, { ...format, file: join(dist, path) });
    }
  }
}

/** @param {import('./toolchains.js').Toolchain} toolchain */
export async function buildPackage(toolchain) {
  const dist = join(root, 'dist');
  rmSync(dist, { recursive: true, force: true });
  writeConstants();

  const external = ['react'];
  const plugins = [constants, externalEngines];
  const modules = await bundle(
    { input: ENTRIES, external, plugins: [...plugins, defaultExports] },
    { ...ES_MODULES, dir: join(dist, 'browser') },
  );
  const entries = modules.map(({ name, exports }) => ({
    name,
    exports: exports.filter((exported) => exported !== 'default'),
  }));
  const usual = join(dist, 'default');
  await bundle({ input: ENTRIES, external, plugins }, { ...COMMON_JS, dir: usual });
  for (const entry of entries) writeWrappers(usual, entry);
  cpSync(usual, join(dist, 'no-wasm'), { recursive: true });
  await buildEngines(toolchain, dist);
  writeRootFiles(entries);

  run(npmBin('tsc'), ['--project', 'js']);
  for (const folder of ['default', 'no-wasm', 'types']) {
    writeFile(join(dist, folder, 'package.json'), '{ "type": "commonjs" }\n');
  }
}
