import { readdirSync } from 'node:fs';

const NAMES = readdirSync(new URL('../../dist/default', import.meta.url))
  .filter((file) => file.endsWith('.mjs'))
  .map((file) => file.replace('.mjs', ''));

/** What apps may ask `scheduler` for, with `.js` or without. */
const OF_THE_PEER =
  'index index.native unstable_mock unstable_post_task tracing tracing-profiling'.split(' ');

const PATHS = new Set([...NAMES, ...OF_THE_PEER, ...OF_THE_PEER.map((path) => `${path}.js`)]);

/** How to import each of the package's entries, in every spelling, when it is installed as `name`. */
export const entries = (name = 'slicewise') => [
  name,
  ...Array.from(PATHS, (path) => `${name}/${path}`),
];

/** The source of an ES module whose `loaded` holds every entry, so that no bundler drops one. */
export function importEveryEntry(name, except) {
  const imports = entries(name)
    .filter((entry) => entry !== except)
    .map((entry, index) => `import * as e${index} from '${entry}';\n`);
  return `${imports.join('')}export const loaded = [${imports.map((_, index) => `e${index}`)}];\n`;
}
