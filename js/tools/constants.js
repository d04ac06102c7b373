// Gives JavaScript the constants of the C headers, so that each is written once.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.js';

const HEADERS = [
  'src/include/slicewise/priority.h',
  'src/lanes/lane.h',
  'src/lanes/pool.h',
  'src/lanes/roots.h',
  'src/lanes/schedule.h',
  'src/lanes/state.h',
  'src/lanes/work.h',
  'src/scheduler/core.h',
  'src/scheduler/pace.h',
  'src/scheduler/task.h',
  'src/wasm/core_exports.h',
];

export const constantsFile = join(root, 'build/constants.js');

const ENUMERATOR = /^\s*(SW_\w+) = (-?(?:0x[\da-f]+|\d+))\s*(?:,|$|\/)/gim;

/** Writes the module `#constants`: every `SW_NAME = <integer>`. */
export function writeConstants() {
  const source = HEADERS.map((header) => readFileSync(join(root, header), 'utf8')).join('\n');
  const constants = [...source.matchAll(ENUMERATOR)];
  const text = constants.map(([, name, value]) => `export const ${name} = ${value};\n`).join('');
  mkdirSync(join(root, 'build'), { recursive: true });
  writeFileSync(constantsFile, text);
  writeFileSync(constantsFile.replace(/js$/, 'd.ts'), text);
}
