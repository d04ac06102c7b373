// The page's C program, which only Emscripten can build.
import { join } from 'node:path';
import { excerpt } from './c-excerpts.js';
import { root } from './shell.js';
import { buildPreset } from './toolchains.js';

function moduleText() {
  const path = join(buildPreset('emscripten', ['fractal']), 'programs/fractal');
  const excerpts = ['draw_in_slices', 'discard', 'draw'].map((name) => ({
    ...excerpt(name, join(root, 'web/c-program')),
    file: 'web/c-program/fractal.c',
  }));
  return `
    import create from ${JSON.stringify(`${path}.cjs`)};
    import wasm from ${JSON.stringify(`${path}.wasm`)} with { type: 'bytes' };
    export default { create, wasm, excerpts: ${JSON.stringify(excerpts)} };`;
}

/**
 * `import program from 'c-program'` gives what web/c-program/c-program.d.ts describes.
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
