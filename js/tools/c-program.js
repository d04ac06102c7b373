// The page's C programs, which only Emscripten can build.
import { join } from 'node:path';
import { excerpt } from './c-excerpts.js';
import { root } from './shell.js';
import { buildPreset } from './toolchains.js';

/** Each program's CMake target, which is also its main file's name, and the functions to show. */
const PROGRAMS = {
  fractal: ['draw_in_slices@sw_should_yield', 'discard', 'draw@sw_cancel'],
  queens: ['place@sw_yield', 'count_queens', 'queens.c#main@sw_export_job'],
};

function moduleText() {
  const folder = join(buildPreset('emscripten', Object.keys(PROGRAMS)), 'programs');
  const definitions = Object.entries(PROGRAMS).map(([name, functions]) => {
    const excerpts = functions.map((request) => ({
      ...excerpt(request, join(root, 'web/c-program')),
      file: `web/c-program/${name}.c`,
    }));
    return `
      import create_${name} from ${JSON.stringify(join(folder, `${name}.cjs`))};
      import wasm_${name} from ${JSON.stringify(join(folder, `${name}.wasm`))} with { type: 'bytes' };
      const ${name} = { create: create_${name}, wasm: wasm_${name}, excerpts: ${JSON.stringify(excerpts)} };`;
  });
  return `${definitions.join('')}
    export default { ${Object.keys(PROGRAMS)} };`;
}

/**
 * `import programs from 'c-program'` gives what web/c-program/c-program.d.ts describes.
 * @param {import('./toolchains.js').Toolchain} toolchain
 * @returns {import('esbuild').Plugin}
 */
export const cProgram = (toolchain) => ({
  name: 'c-program',
  setup(bundler) {
    bundler.onResolve({ filter: /^c-program$/ }, ({ path }) => ({ path, namespace: 'c-program' }));
    bundler.onLoad({ filter: /./, namespace: 'c-program' }, () => ({
      contents: toolchain === 'emscripten' ? moduleText() : 'export default null;',
      resolveDir: root,
    }));
  },
});
