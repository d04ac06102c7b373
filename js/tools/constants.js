// Gives JavaScript the constants of the C headers, so that each is written once.
import { join } from 'node:path';
import { readEnumerators } from '../../src/cmake/enumerators.mjs';
import { root, writeFile } from './shell.js';

/** By layer, so that an entry carries only the constants of the layers that it uses. */
const HEADERS = {
  core: [
    'src/include/slicewise/priority.h',
    'src/scheduler/core.h',
    'src/scheduler/frames.h',
    'src/scheduler/pace.h',
    'src/scheduler/task.h',
    'src/wasm/core_exports.h',
  ],
  rewriter: ['src/rewriter/rewriter.h'],
  lanes: ['lane', 'pool', 'roots', 'schedule', 'state', 'work'].map(
    (name) => `src/lanes/${name}.h`,
  ),
};

export const constantsFile = join(root, 'build/constants.js');

/** @param {string} layer */
export const constantsOf = (layer) => join(root, `build/constants/${layer}.js`);

/** Writes a module, which is its own declaration too. @param {string} file @param {string[]} lines */
function writeModule(file, lines) {
  for (const path of [file, file.replace(/js$/, 'd.ts')]) writeFile(path, lines.join('\n'));
}

/** Writes the module `#constants`: every `SW_NAME = <integer>`. */
export function writeConstants() {
  for (const [layer, headers] of Object.entries(HEADERS)) {
    const found = readEnumerators(headers.map((header) => join(root, header)));
    writeModule(
      constantsOf(layer),
      Array.from(found, ([name, value]) => `export const ${name} = ${value};`),
    );
  }
  writeModule(
    constantsFile,
    Object.keys(HEADERS).map((layer) => `export * from './constants/${layer}.js';`),
  );
}
