import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { marked } from 'marked';
import { root, run } from '../../js/tools/shell.js';
import { entries } from '../support/entries.js';
import { installApp, scratchFolder } from '../support/install.js';

const JSDOM = join(root, 'node_modules/jsdom');

/** A real package that asks for the peer `scheduler@>=0.19.0`. */
const WANTS_A_PEER = { 'use-context-selector': '2.0.0' };

function checkOneCopy(app) {
  const copies = readdirSync(app, { recursive: true }).filter(
    (path) =>
      basename(dirname(path)) === 'node_modules' && /scheduler|slicewise/.test(basename(path)),
  );
  assert.deepEqual(copies, ['node_modules/scheduler']);
}

function checkRenders(app) {
  const node = (...args) => run(process.execPath, args, { cwd: app, timeout: 60_000 });
  cpSync(new URL('fixtures/render.cjs', import.meta.url), join(app, 'render.cjs'));
  for (const [engine, ...flags] of [['wasm'], ['js', '--conditions=no-wasm']]) {
    assert.deepEqual(JSON.parse(node(...flags, 'render.cjs', JSDOM)), {
      text: 'Hello',
      reactDomGets: 'slicewise',
      reactUsesOurQueue: true,
      engine,
    });
    node(...flags, ...entries('scheduler').map((entry) => `--import=${entry}`), '--eval=0');
  }
}

/** A repository of the files as they are now, whatever state the checkout's own is in. */
function snapshot() {
  const folder = scratchFolder();
  const files = run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of files.split('\0').filter((name) => name && existsSync(join(root, name)))) {
    cpSync(join(root, file), join(folder, file));
  }
  const git = (...args) => run('git', args, { cwd: folder });
  const settings = ['user.name=test', 'user.email=test@example.com', 'commit.gpgSign=false'];
  git('init');
  git('add', '.');
  git(...settings.flatMap((setting) => ['-c', setting]), 'commit', '--message=Snapshot');
  return folder;
}

test('npm installs the tarball, and react-dom runs on one copy and one queue', () => {
  const app = installApp({ dependencies: WANTS_A_PEER });
  checkOneCopy(app);
  checkRenders(app);
});

test('the tarball holds the manuals, and every file that their links lead to', () => {
  const installed = pathToFileURL(join(installApp(), 'node_modules/scheduler/'));
  // A set's loop also visits what is added to it meanwhile.
  const linked = new Set([`${installed}README.md`]);
  for (const address of linked) {
    const file = new URL(address);
    assert.ok(existsSync(file), `${address} is missing`);
    if (!address.endsWith('.md')) continue;
    marked.walkTokens(marked.lexer(readFileSync(file, 'utf8')), ({ href }) => {
      const target = href && new URL(href.split('#')[0], file);
      if (target?.protocol === 'file:') linked.add(target.href);
    });
  }
  const manuals = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));
  const unlinked = manuals.filter((name) => !linked.has(`${installed}docs/${name}`));
  assert.deepEqual(unlinked, []);
});

test('npm installs a git URL, which builds the package', () => {
  const app = installApp({ source: `git+${pathToFileURL(snapshot())}` });
  checkOneCopy(app);
  checkRenders(app);
});

for (const react of ['16.14.0', '17.0.2']) {
  test(`React ${react} renders in development, and its Profiler sees interactions`, () => {
    const app = installApp({ react });
    checkOneCopy(app);
    cpSync(new URL('fixtures/render-old-react.cjs', import.meta.url), join(app, 'render.cjs'));
    const builds = [
      ['react-dom', 'development'],
      ['react-dom/profiling', 'production'],
    ];
    for (const [renderer, NODE_ENV] of builds) {
      const args = ['render.cjs', JSDOM, renderer];
      const printed = run(process.execPath, args, { cwd: app, env: { ...process.env, NODE_ENV } });
      assert.deepEqual(JSON.parse(printed), {
        text: 'After the effect',
        interactions: [['first render'], ['first render']],
        completed: ['first render'],
        reactUsesOurQueue: true,
      });
    }
  });
}
