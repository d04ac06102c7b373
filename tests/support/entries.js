import { readFileSync } from 'node:fs';

const { exports } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url)));

/** How to import each of the package's entries, in every spelling, when it is installed as `name`. */
export const entries = (name = 'slicewise') =>
  Object.keys(exports)
    .filter((path) => exports[path].require)
    .map((path) => name + path.slice(1));

/** The source of an ES module whose `loaded` holds every entry, so that no bundler drops one. */
export function importEveryEntry(name) {
  const imports = entries(name).map((entry, index) => `import * as e${index} from '${entry}';\n`);
  return `${imports.join('')}export const loaded = [${imports.map((_, index) => `e${index}`)}];\n`;
}
