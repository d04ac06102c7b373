// Runs one session for one side, in a fresh Node process or browser page.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { launch } from '../support/browser.js';

const here = fileURLToPath(new URL('.', import.meta.url));
const PEER = 'scheduler/cjs/scheduler.production.js';

/** What each side imports. Those that are not listed run Slicewise. */
const SOURCES = {
  peer: PEER,
  floor: '../../web/benchmark/floor.js',
  postTask: './sides/post-task.js',
  polyfill: './sides/polyfill.js',
  'bare channel': './sides/bare-channel.js',
};
const sourceOf = (side) => SOURCES[side] ?? 'slicewise';
const conditionsOf = (side) => (side === 'fallback' ? ['no-wasm'] : []);

/** A module that sets `runSession`. A side's functions are called as React calls them. */
const program = ({ file, session }, side) => `
  import { ${session} } from './${file}';
  import * as exported from '${sourceOf(side)}';
  globalThis.runSession = (options) => ${session}({ ...exported }, options);`;

async function inNode(side, flags, source) {
  const conditions = conditionsOf(side).map((name) => `--conditions=${name}`);
  const args = ['--expose-gc', '--max-old-space-size=8192', ...conditions, ...flags, '-e', source];
  const env = { ...process.env, NODE_ENV: 'production' };
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: here, env });
  return JSON.parse(stdout);
}

const node = {
  version: `Node ${process.versions.node}`,
  run: (job, side, options) =>
    inNode(
      side,
      ['--input-type=module'],
      `${program(job, side)}
      process.stdout.write(JSON.stringify(await runSession(${JSON.stringify(options)})), () => process.exit());`,
    ),
  async timeImport(side) {
    const name = side === 'peer' ? 'scheduler' : 'slicewise';
    const timed = (load) =>
      `const began = performance.now(); ${load}('${name}'); console.log(performance.now() - began);`;
    // The first package with `exports`, as React is, makes Node load its resolver for them.
    const asModule = ['--input-type=module'];
    return {
      'require, first of all': [await inNode(side, [], timed('require'))],
      'require, after React': [await inNode(side, [], `require('react'); ${timed('require')}`)],
      'import, after React': [
        await inNode(side, asModule, `import 'react'; ${timed('await import')}`),
      ],
    };
  },
  close() {},
};

const bundles = new Map();

async function bundle(contents, side) {
  const key = `${side} ${contents}`;
  if (!bundles.has(key)) {
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: here },
      bundle: true,
      write: false,
      minify: true,
      conditions: conditionsOf(side),
      // So that react-dom runs on the side too.
      alias: side === 'peer' ? {} : { scheduler: `${here}../../dist/default/index.js` },
      define: { 'process.env.NODE_ENV': '"production"' },
    });
    bundles.set(key, outputFiles[0].text);
  }
  return bundles.get(key);
}

async function browserRuntime(name) {
  const flags = ['--js-flags=--expose-gc', '--enable-precise-memory-info'];
  const browser = await launch(name, name === 'chromium' ? flags : []);
  async function inPage(use) {
    const page = await browser.newPage();
    try {
      return await use(page);
    } finally {
      await page.close();
    }
  }
  return {
    version: await browser.version(),
    run: (job, side, options) =>
      inPage(async (page) => {
        await page.addScriptTag({ content: await bundle(program(job, side), side) });
        // From a timer, since Firefox optimises less in what its debugger has called.
        const result = page.evaluate(
          (given) =>
            new Promise((resolve) => setTimeout(resolve)).then(() => globalThis.runSession(given)),
          options,
        );
        const [rows] = await Promise.all([result, job.drive?.(page, options)]);
        return rows;
      }),
    timeImport: (side) =>
      inPage(async (page) => {
        const source = await bundle(`globalThis.loaded = require('${sourceOf(side)}')`, side);
        const elapsed = await page.evaluate((text) => {
          const began = performance.now();
          new Function(text)();
          return performance.now() - began;
        }, source);
        return { 'Minified script': [elapsed] };
      }),
    close: () => browser.close(),
  };
}

export const startRuntime = (name) => (name === 'node' ? node : browserRuntime(name));
