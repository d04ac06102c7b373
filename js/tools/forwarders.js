// The short files that lead from every path that a tool may try to the one copy of each entry.
import { join } from 'node:path';
import { root, writeFile } from './shell.js';

/** @typedef {{ name: string, exports: string[] }} Entry */

/** Further names under which React's packages ask for an entry. `exports` lists them too. */
const ALIASES = { 'index.native': 'index', 'tracing-profiling': 'tracing' };

/**
 * Gives an entry in CommonJS its ES wrapper, and gives both their declarations.
 * @param {string} folder
 * @param {Entry} entry
 */
export function writeWrappers(folder, { name, exports }) {
  const from = `from './${name}.js';`;
  writeFile(
    join(folder, `${name}.mjs`),
    `import entry ${from}\nexport const { ${exports.join(', ')} } = entry;\nexport default entry;\n`,
  );
  writeFile(join(folder, `${name}.d.ts`), `export * from '../types/${name}.js';\n`);
  writeFile(
    join(folder, `${name}.d.mts`),
    `import * as entry ${from}\nexport * ${from}\nexport default entry;\n`,
  );
}

/**
 * webpack 4, Jest 27 and Parcel ignore `exports`, and look for `scheduler/tasks` in a file tasks.js
 * beside package.json. They also ignore its `"type": "module"`, so these files are CommonJS.
 * @param {Entry[]} entries
 */
export function writeRootFiles(entries) {
  const names = [...entries.map(({ name }) => [name, name]), ...Object.entries(ALIASES)];
  for (const [name, entry] of names) {
    const text = `'use strict';\nmodule.exports = require('./dist/default/${entry}.js');\n`;
    writeFile(join(root, `${name}.js`), text);
  }
}
