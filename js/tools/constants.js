// Gives JavaScript the constants of the C headers, so that each is written once.
import { join } from 'node:path';
import { readEnumerators } from '../../src/cmake/enumerators.mjs';
import { root, writeFile } from './shell.js';

const HEADERS = [
  'src/include/slicewise/priority.h',
  ...['core', 'frames', 'pace', 'task'].map((name) => `src/scheduler/${name}.h`),
  ...['lane', 'pool', 'roots', 'schedule', 'state', 'work'].map((name) => `src/lanes/${name}.h`),
  'src/rewriter/rewriter.h',
  'src/wasm/core_exports.h',
];

const values = readEnumerators(HEADERS.map((header) => join(root, header)));

export const constantsFile = join(root, 'build/constants.js');

/** Writes the module `#constants`, which is its own declaration too: every `SW_NAME = <integer>`. */
export function writeConstants() {
  const lines = Array.from(values, ([name, value]) => `export const ${name} = ${value};`);
  for (const path of [constantsFile, constantsFile.replace(/js$/, 'd.ts')]) {
    writeFile(path, lines.join('\n'));
  }
}

/**
 * Puts each constant's value in place of its name, as a C compiler does. In the package's ES5 they
 * would be variables, which a hot path has to load and the main entry has to export.
 * @param {string} source
 */
export const inlineConstants = (source) =>
  source
    .replace(/^import [^;]* from '#constants';\n/m, '')
    .replace(/(?<!`)\b(?:C\.)?(SW_\w+)/g, (text, name) => values.get(name) ?? text);
