// Builds the page into build/page/: static files with classic scripts, so that it opens from a file.
//
// A line `<!-- section: name -->` in web/index.html stands for web/name/section.html, puts that
// section in the table of contents, and adds web/name/index.jsx to the script. If there is a file
// web/exercises/name.html, it follows the section. A `<p class="part-name">` starts a group in the
// contents. In a section, `<!-- sample: path -->` stands for that file's code, `<!-- tarball -->` for
// the name of the file that `npm pack` makes, and `<!-- takeaways -->` for those of the sections above.
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { excerpt } from './c-excerpts.js';
import { cProgram } from './c-program.js';
import { constantsFile } from './constants.js';
import { writeEngine } from './engines.js';
import { writeManuals } from './manuals.js';
import { readSample, sampleHtml } from './samples.js';
import { root, ToolError } from './shell.js';
import { buildPreset } from './toolchains.js';

export const pageFolder = join(root, 'build/page');

const web = join(root, 'web');
const SECTION = /<!-- section: ([\w-]+) -->/g;
const PART = /<p class="part-name">(.+?)<\/p>(.+?)(?=<header|<\/main>)/gs;
const TAKEAWAY = /<p class="takeaway">(.+?)<\/p>/s;
const SAMPLE = /<!-- sample: (\S+) -->/g;
/** Scripts that web/editor/load-script.js fetches when they are needed. */
const LATER_SCRIPTS = { editor: 'editor/codemirror.js', sandbox: 'sandbox/launch.js' };
const TYPEFACES = ['source-serif-4', 'source-sans-3', 'source-code-pro'];

/** @param {string} name */
const sectionHtml = (name) => readFileSync(join(web, name, 'section.html'), 'utf8');

/** @param {string} html */
const sectionsIn = (html) => [...html.matchAll(SECTION)].map(([, name]) => name);

/** @param {string} name A section's. */
function linkTo(name) {
  const title = sectionHtml(name).match(/<p class="kicker">(.+?)<\/p>/)?.[1];
  if (!title) throw new ToolError(`web/${name}/section.html needs a <p class="kicker">`);
  return `<a href="#${name}">${title}</a>`;
}

/** @param {string} name */
function contentsEntry(name) {
  const mark = sectionHtml(name).includes('data-short-path') ? ' data-short-path' : '';
  return `<li${mark}>${linkTo(name)}</li>`;
}

/** @param {string} template */
function contents(template) {
  const parts = [...template.matchAll(PART)].map(
    ([, title, rest]) =>
      `<div><p>${title}</p><ol>${sectionsIn(rest).map(contentsEntry).join('')}</ol></div>`,
  );
  return parts.join('');
}

/** @param {string[]} names */
function takeaways(names) {
  const here = names.findIndex((name) => sectionHtml(name).includes('<!-- takeaways -->'));
  const rows = names
    .slice(0, here)
    .map(
      (name) =>
        `<div><dt>${linkTo(name)}</dt><dd>${sectionHtml(name).match(TAKEAWAY)?.[1]}</dd></div>`,
    );
  return rows.join('');
}

/** @param {string} name A section's. */
function exercisesAfter(name) {
  const file = join(web, 'exercises', `${name}.html`);
  return existsSync(file) ? readFileSync(file, 'utf8') : '';
}

function tarballName() {
  const { name, version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  return `${name}-${version}.tgz`;
}

/** @returns {string[]} The sections' names. */
function writeHtml() {
  const template = readFileSync(join(web, 'index.html'), 'utf8');
  const names = sectionsIn(template);
  const html = template
    .replace(SECTION, (_line, name) => sectionHtml(name) + exercisesAfter(name))
    .replace(SAMPLE, (_line, path) => sampleHtml(readSample(join(root, path)).tokens))
    .replaceAll('<!-- tarball -->', tarballName())
    .replace('<!-- takeaways -->', () => takeaways(names))
    .replace('<!-- contents -->', () => contents(template));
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
 * Answers each import of `<prefix>:<request>`. A request that is a relative path is made absolute.
 * @param {string} prefix
 * @param {(request: string) => unknown} load Gives the default export, as JSON data.
 * @returns {import('esbuild').Plugin}
 */
const dataImports = (prefix, load) => ({
  name: prefix,
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^${prefix}:`) }, ({ path, resolveDir }) => {
      const request = path.slice(`${prefix}:`.length);
      const isRelative = request.startsWith('.');
      return { path: isRelative ? join(resolveDir, request) : request, namespace: prefix };
    });
    bundler.onLoad({ filter: /./, namespace: prefix }, async ({ path }) => ({
      contents: JSON.stringify(await load(path)),
      loader: 'json',
    }));
  },
});

/** `import lines from 'c:sw_heap_push'` gives that function's text. */
const cExcerpts = dataImports('c', excerpt);

/** `import source from 'source:./file.js'` gives that file's text, to show or to edit. */
const sources = dataImports('source', readSample);

/**
 * `import script from 'bundle:./main.js'` gives the text of a script, from which to start a worker.
 * @param {import('esbuild').BuildOptions} options
 */
const bundles = (options) =>
  dataImports('bundle', async (path) => {
    const script = { entryPoints: [path], globalName: '$bundle' };
    const { outputFiles } = await build({ ...options, ...script, write: false });
    return outputFiles[0].text;
  });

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

/** The typefaces' licence requires its text beside every copy. */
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
  const folders = [...writeHtml(), 'exercises'];
  const scripts = ['./main.js', ...folders.map((name) => `./${name}/index.jsx`)];
  const plugins = [slicewise, cExcerpts, sources, await inspectEngine(toolchain)];
  /** @type {import('esbuild').BuildOptions} */
  const options = {
    bundle: true,
    format: 'iife',
    jsx: 'automatic',
    plugins,
    define: { 'process.env.NODE_ENV': '"production"' },
    // Only whitespace, because the page shows stacks and the names of callbacks.
    minifyWhitespace: true,
    logLevel: 'warning',
  };
  await build({
    ...options,
    stdin: { contents: scripts.map((path) => `import '${path}';`).join('\n'), resolveDir: web },
    outfile: join(pageFolder, 'page.js'),
    plugins: [...plugins, cProgram(toolchain)],
    loader: { '.woff2': 'file' },
    assetNames: 'fonts/[name]',
  });
  for (const [name, entry] of Object.entries(LATER_SCRIPTS)) {
    await build({
      ...options,
      entryPoints: [join(web, entry)],
      outfile: join(pageFolder, `${name}.js`),
      globalName: `slicewise_${name}`,
      plugins: [bundles(options)],
      minify: true,
    });
  }
  writeManuals(join(pageFolder, 'manual'));
  copyFontNotices();
  copyFileSync(join(web, 'favicon.svg'), join(pageFolder, 'favicon.svg'));
}
