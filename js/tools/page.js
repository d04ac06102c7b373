// Builds the page into build/page/: static files, with one classic script.
//
// A line `<!-- section: name -->` in web/index.html stands for web/name/section.html, puts that
// section in the table of contents, and adds web/name/index.jsx to the script.
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { excerpt } from './c-excerpts.js';
import { cProgram } from './c-program.js';
import { constantsFile } from './constants.js';
import { writeEngine } from './engines.js';
import { root, ToolError } from './shell.js';
import { buildPreset } from './toolchains.js';

export const pageFolder = join(root, 'build/page');

const web = join(root, 'web');
const SECTION = /<!-- section: ([\w-]+) -->/g;
const TYPEFACES = ['source-serif-4', 'source-sans-3', 'source-code-pro'];

/** @param {string} name */
const sectionHtml = (name) => readFileSync(join(web, name, 'section.html'), 'utf8');

/** @param {string} name */
function contentsEntry(name) {
  const title = sectionHtml(name).match(/<p class="kicker">(.+?)<\/p>/)?.[1];
  if (!title) throw new ToolError(`web/${name}/section.html needs a <p class="kicker">`);
  return `<li><a href="#${name}">${title}</a></li>`;
}

/** @returns {string[]} The sections' names. */
function writeHtml() {
  const template = readFileSync(join(web, 'index.html'), 'utf8');
  const names = [...template.matchAll(SECTION)].map(([, name]) => name);
  const html = template
    .replace(SECTION, (_line, name) => sectionHtml(name))
    .replace('<!-- contents -->', () => names.map(contentsEntry).join(''));
  writeFileSync(join(pageFolder, 'index.html'), html);
  return names;
}

/**
 * The package is bundled from its sources, so that the page can look inside the one queue.
 * @type {import('esbuild').Plugin}
 */
const slicewise = {
  name: 'slicewise',
  setup(bundler) {
    // react-dom itself runs on Slicewise. A path such as scheduler/index.js still finds the peer.
    bundler.onResolve({ filter: /^(scheduler|slicewise(\/\w+)?)$/ }, ({ path }) => ({
      path: join(root, `js/${path.split('/')[1] ?? 'index'}.js`),
    }));
    bundler.onResolve({ filter: /^#constants$/ }, () => ({ path: constantsFile }));
  },
};

/**
 * `import lines from 'c:sw_heap_push'` gives that function's text.
 * @type {import('esbuild').Plugin}
 */
const cExcerpts = {
  name: 'c-excerpts',
  setup(bundler) {
    bundler.onResolve({ filter: /^c:/ }, ({ path }) => ({ path: path.slice(2), namespace: 'c' }));
    bundler.onLoad({ filter: /./, namespace: 'c' }, ({ path }) => ({
      contents: JSON.stringify(excerpt(path)),
      loader: 'json',
    }));
  },
};

/**
 * `#inspect-engine` is the core with its heaps open to view, which only the page has.
 * @param {import('./toolchains.js').Toolchain} toolchain
 * @returns {Promise<import('esbuild').Plugin>}
 */
async function inspectEngine(toolchain) {
  const { wasm } = await writeEngine(buildPreset(toolchain, ['inspect_module']), 'inspect');
  return {
    name: 'inspect-engine',
    setup: (bundler) => bundler.onResolve({ filter: /^#inspect-engine$/ }, () => ({ path: wasm })),
  };
}

/** The typefaces' licence asks to travel with them. */
function copyFontNotices() {
  for (const name of TYPEFACES) {
    const notice = join(root, 'node_modules/@fontsource-variable', name, 'LICENSE');
    copyFileSync(notice, join(pageFolder, `fonts/${name}.txt`));
  }
}

/** @param {import('./toolchains.js').Toolchain} toolchain */
export async function buildPage(toolchain) {
  rmSync(pageFolder, { recursive: true, force: true });
  mkdirSync(pageFolder, { recursive: true });
  const scripts = ['./main.js', ...writeHtml().map((name) => `./${name}/index.jsx`)];
  await build({
    stdin: { contents: scripts.map((path) => `import '${path}';`).join('\n'), resolveDir: web },
    outfile: join(pageFolder, 'page.js'),
    bundle: true,
    format: 'iife',
    jsx: 'automatic',
    plugins: [slicewise, cExcerpts, cProgram(toolchain), await inspectEngine(toolchain)],
    loader: { '.woff2': 'file' },
    assetNames: 'fonts/[name]',
    define: { 'process.env.NODE_ENV': '"production"' },
    // Only whitespace, because the page shows stacks and the names of callbacks.
    minifyWhitespace: true,
    logLevel: 'warning',
  });
  copyFontNotices();
  copyFileSync(join(web, 'favicon.svg'), join(pageFolder, 'favicon.svg'));
}
