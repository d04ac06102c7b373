// Builds the page into build/page/: static files, with one classic script.
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root } from './shell.js';

export const pageFolder = join(root, 'build/page');

/** @param {import('./toolchains.js').Toolchain} _toolchain */
export async function buildPage(_toolchain) {
  mkdirSync(pageFolder, { recursive: true });
  copyFileSync(join(root, 'web/index.html'), join(pageFolder, 'index.html'));
  await build({
    entryPoints: { page: join(root, 'web/main.jsx') },
    outdir: pageFolder,
    bundle: true,
    format: 'iife',
    jsx: 'automatic',
    // react-dom itself runs on Slicewise.
    alias: { scheduler: join(root, 'dist/index.cjs') },
    define: { 'process.env.NODE_ENV': '"production"' },
    // Names stay, because the page shows stacks.
    minifySyntax: true,
    minifyWhitespace: true,
    logLevel: 'warning',
  });
}
