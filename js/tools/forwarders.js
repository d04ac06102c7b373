// The short files that lead from every path that a tool may try to the one copy of each entry.
import { join } from 'node:path';
import { root, writeFile } from './shell.js';

/** @typedef {{ name: string, exports: string[] }} Entry */

/** The entries of version 0.1, which kept them at dist/<name>.cjs and dist/<name>.mjs. */
const FIRST_ENTRIES = [
  'index',
  'create',
  'tasks',
  'lanes',
  'trace',
  'unstable_mock',
  'unstable_post_task',
];

/** Further names under which React's packages ask for an entry. `exports` lists them too. */
const ALIASES = { 'index.native': 'index', 'tracing-profiling': 'tracing' };

/** @param {string} path */
const commonJs = (path) => `'use strict';\nmodule.exports = require('${path}');\n`;

/** @type {(path: string, names: string[]) => string} */
const esWrapper = (path, names) =>
  `import entry from '${path}';\nexport const { ${names.join(', ')} } = entry;\nexport default entry;\n`;

/** @param {string} path */
const esWrapperTypes = (path) =>
  `import * as entry from '${path}';\nexport * from '${path}';\nexport default entry;\n`;

/**
 * Gives an entry in CommonJS its ES wrapper, and gives both their declarations.
 * @param {string} folder
 * @param {Entry} entry
 */
export function writeWrappers(folder, { name, exports }) {
  writeFile(join(folder, `${name}.mjs`), esWrapper(`./${name}.js`, exports));
  writeFile(join(folder, `${name}.d.ts`), `export * from '../types/${name}.js';\n`);
  writeFile(join(folder, `${name}.d.mts`), esWrapperTypes(`./${name}.js`));
}

/**
 * webpack 4, Jest 27 and Parcel ignore `exports`, and look for `scheduler/tasks` in a file tasks.js
 * beside package.json. They also ignore its `"type": "module"`, so these files are CommonJS.
 * @param {Entry[]} entries
 */
function writeRootFiles(entries) {
  const names = [...entries.map(({ name }) => [name, name]), ...Object.entries(ALIASES)];
  for (const [name, entry] of names) {
    writeFile(join(root, `${name}.js`), commonJs(`./dist/default/${entry}.js`));
  }
}

/**
 * Bundlers' aliases and Jest's `moduleNameMapper` may name the files of version 0.1. Each goes
 * through `imports`, which applies the `no-wasm` condition and so finds the queue that the rest of
 * the app has. For a Jest without `imports`, that version's mapper sends #<x>-engine to
 * dist/engines/<x>.cjs.
 * @param {Entry} entry
 */
function writeFirstPaths({ name, exports }) {
  const files = {
    [`${name}.cjs`]: commonJs(`#entries/${name}-engine`),
    [`engines/entries/${name}.cjs`]: commonJs(`../../default/${name}.js`),
    [`${name}.mjs`]: esWrapper(`./${name}.cjs`, exports),
    [`${name}.d.cts`]: `export * from './types/${name}.js';\n`,
    [`${name}.d.mts`]: esWrapperTypes(`./${name}.cjs`),
  };
  for (const [path, text] of Object.entries(files)) writeFile(join(root, 'dist', path), text);
}

/** @param {Entry[]} entries */
export function writeForwarders(entries) {
  writeRootFiles(entries);
  entries.filter(({ name }) => FIRST_ENTRIES.includes(name)).forEach(writeFirstPaths);
}
