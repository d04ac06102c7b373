import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';

/**
 * Requires a module anew, with everything it requires. `globals` replace the real ones for that
 * code alone; give `undefined` to take one away.
 */
export function freshLoad(specifier, globals = {}) {
  const loaded = new Map();
  function load(name, from) {
    const filename = createRequire(from).resolve(name);
    if (!loaded.has(filename)) {
      const module = { exports: {} };
      loaded.set(filename, module);
      const scope = { module, exports: module.exports, require: (next) => load(next, filename) };
      const options = { filename, contextExtensions: [globals] };
      const run = compileFunction(readFileSync(filename, 'utf8'), Object.keys(scope), options);
      run(...Object.values(scope));
    }
    return loaded.get(filename).exports;
  }
  return load(specifier, import.meta.url);
}

/** The globals that put a scheduler on a virtual host. */
export const globalsOf = (host) => ({
  performance: { now: host.now },
  setImmediate: host.requestSlice,
  setTimeout: host.setTimer,
  clearTimeout: host.clearTimer,
});
