import { statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { root } from '../../js/tools/shell.js';
import { findToolchain } from '../../js/tools/toolchains.js';

/** Bytes of a package's every export, bundled, minified and gzipped at the default level. */
export function bundledSize(name, conditions = []) {
  const { outputFiles } = buildSync({
    stdin: { contents: `export * from '${name}'`, resolveDir: root },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    conditions,
    define: { 'process.env.NODE_ENV': '"production"' },
  });
  return gzipSync(outputFiles[0].contents).length;
}

export const wasmSize = (name) =>
  statSync(join(root, 'build', findToolchain(), 'modules', `${name}.min.wasm`)).size;

export const sizes = () => [
  { what: 'scheduler, gzipped', bytes: bundledSize('scheduler') },
  { what: 'slicewise, gzipped', bytes: bundledSize('slicewise') },
  { what: 'slicewise under no-wasm, gzipped', bytes: bundledSize('slicewise', ['no-wasm']) },
  { what: "the core's wasm", bytes: wasmSize('core') },
];
