// Serves prebuilt modules beside a page's script. The suite and the benchmark share this.
import { cpSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { serve } from '../../js/tools/serve.js';
import { requireTools, tools } from '../../js/tools/setup.js';
import { root, run } from '../../js/tools/shell.js';
import { compilerEnv } from '../../js/tools/toolchains.js';
import { requireHeader } from '../c-libraries/build.js';
import { toolbox } from '../package/toolboxes.js';
import { toolchainFlag } from '../support/c-library.js';

export const STB = '/usr/include/stb';
export const folder = join(root, 'build/wasm/site');

function buildCommand() {
  requireTools(tools.wasi);
  requireHeader(join(STB, 'stb_image.h'), 'libstb-dev');
  const output = join(root, 'build/wasm/command');
  const settings = [toolchainFlag('wasi'), '-DCMAKE_C_FLAGS=-O2 -DNDEBUG', `-DSTB_SOURCE=${STB}`];
  run('cmake', ['-S', 'tests/wasm/command', '-B', output, ...settings], { env: compilerEnv() });
  run('cmake', ['--build', output], { env: compilerEnv() });
  return join(output, 'decode.wasm');
}

/** Each script becomes an ES module of the same name. The page has page.js's exports in `app`. */
export async function serveSite(scripts = []) {
  const packages = join(await toolbox('prebuilt-wasm'), 'node_modules');
  for (const file of [
    join(packages, 'sql.js/dist/sql-wasm-browser.js'),
    join(packages, 'sql.js/dist/sql-wasm-browser.wasm'),
    join(packages, 'brotli-wasm/pkg.web/brotli_wasm_bg.wasm'),
    join(packages, '@cwasm/webp/webp.wasm'),
    join(packages, '@sqlite.org/sqlite-wasm/dist/sqlite3.wasm'),
    buildCommand(),
  ]) {
    cpSync(file, join(folder, basename(file)));
  }
  await build({
    entryPoints: ['tests/wasm/page.js', ...scripts],
    entryNames: '[name]',
    absWorkingDir: root,
    nodePaths: [packages],
    define: { 'process.env.NODE_ENV': '"production"' },
    bundle: true,
    format: 'esm',
    outdir: folder,
  });
  writeFileSync(
    join(folder, 'index.html'),
    `<!doctype html><link rel="icon" href="data:,">
    <script type="module">import * as app from './page.js'; window.app = app;</script>`,
  );
  return serve(folder);
}
