// The package as the reader's code sees it: by import, and as globals.
import * as scheduler from 'slicewise';
import * as tasks from 'slicewise/tasks';
import * as trace from 'slicewise/trace';

/** @type {Record<string, object>} */
const ENTRIES = {
  slicewise: scheduler,
  'slicewise/tasks': tasks,
  'slicewise/trace': trace,
};

/** What an import statement becomes. @param {string} path @param {string} [name] */
export function load(path, name) {
  const known = path.replace(/^scheduler(?=\/|$)/, 'slicewise');
  if (!Object.hasOwn(ENTRIES, known)) {
    throw new Error(`'${path}' cannot be imported here. Try ${Object.keys(ENTRIES).join(', ')}`);
  }
  const entry = ENTRIES[known];
  if (name === undefined) return entry;
  if (!Object.hasOwn(entry, name)) throw new SyntaxError(`'${path}' does not export ${name}`);
  return Reflect.get(entry, name);
}

/**
 * A scheduler's exports, with and without their prefix. The priorities also get the short names
 * that the essay's samples use, so that a sample runs when it is pasted.
 * @param {object} exports
 */
function globalsOf(exports) {
  return Object.fromEntries(
    Object.entries(exports).flatMap(([name, value]) => [
      [name, value],
      [name.replace(/^unstable_/, ''), value],
      [name.replace(/^unstable_([A-Z]\w+)Priority$/, '$1'), value],
    ]),
  );
}

export const API = { ...globalsOf(scheduler), ...tasks };
