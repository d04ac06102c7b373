// The last section: its React example runs, its samples are the tested files, and its links lead on.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'vite';
import { serve } from '../../js/tools/serve.js';
import { root } from '../../js/tools/shell.js';
import { openPage } from '../support/browser.js';
import { sh } from '../support/c-library.js';
import { at } from '../support/c-outside.js';
import { openEssay, sharedBrowser, texts } from '../support/essay.js';
import { scratchFolder } from '../support/install.js';

const browser = await sharedBrowser();

const read = (...path) => readFileSync(join(root, ...path), 'utf8');

test('the React example, built by Vite with Slicewise as scheduler, finds its orders', async (t) => {
  const app = scratchFolder();
  cpSync(join(root, 'docs/examples/react'), app, { recursive: true });
  // A copy, since a link would also bring this project's node_modules, and so a second React.
  for (const path of ['package.json', 'dist']) {
    cpSync(join(root, path), join(app, 'node_modules/scheduler', path), { recursive: true });
  }
  for (const name of ['react', 'react-dom']) {
    symlinkSync(join(root, 'node_modules', name), join(app, 'node_modules', name));
  }
  await build({ root: app, logLevel: 'error', resolve: { preserveSymlinks: true } });
  const server = await serve(join(app, 'dist'));
  t.after(server.close);

  const page = await openPage(browser, server.url);
  const shows = (text) =>
    page.waitForFunction((all) => document.querySelector('main').textContent === all, {}, text);
  await shows('500000 orders');
  await page.type('input', 'r 4999');
  await shows('111 orders');
  assert.deepEqual(
    page.problems.filter((problem) => !problem.includes('404')),
    [],
  );
  await page.close();
});

test('the section shows the examples and the tarball’s name, and leads to the manuals', async () => {
  const page = await openEssay(browser);
  const files = [...read('web/use-it/section.html').matchAll(/sample: (docs\/examples\/\S+)/g)];
  assert.deepEqual(
    await texts(page, '#use-it figure pre'),
    files.map(([, file]) => read(file).trim()),
  );
  const commands = (await texts(page, '#use-it .fold > pre')).join('\n');
  const { version } = JSON.parse(read('package.json'));
  assert.ok(commands.includes(`npm install ./slicewise-${version}.tgz`));

  const follow = (link) =>
    Promise.all([page.waitForNavigation(), page.$eval(link, (a) => a.click())]);
  await page.setViewport({ width: 360, height: 700 });
  await follow('#use-it a[href$="tasks.html"]');
  assert.deepEqual(await texts(page, 'h1'), [
    read('docs/tasks.md')
      .match(/^# (.*)/)[1]
      .replaceAll('`', ''),
  ]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await follow('nav a');
  assert.match(page.url(), /page\/index\.html#use-it$/);
  assert.deepEqual(page.problems, []);
  await page.close();
});

test('an entry’s link leads to what the entry names', async () => {
  const page = await openEssay(browser);
  const link = await page.$('#use-it dt ::-p-text(slicewise/react)');
  await Promise.all([page.waitForNavigation(), link.click()]);
  assert.match((await texts(page, ':target'))[0], /useTask/);
  await page.close();
});

test('a long manual opens with its contents, and the README with its own first screen', async () => {
  const manual = (name) => pathToFileURL(join(root, `build/page/manual/${name}.html`)).href;
  const page = await openPage(browser, manual('docs/reference'));
  const headings = await texts(page, 'h2, h3');
  assert.deepEqual(await texts(page, 'h1 + nav a'), headings);
  await page.click('h1 + nav li:last-child a');
  assert.deepEqual(await texts(page, ':target'), headings.slice(-1));
  await page.goto(manual('README'));
  assert.deepEqual(await texts(page, 'main nav'), []);
  await page.close();
});

test('the C sample, built with the commands that the page shows, runs in Node', async () => {
  const page = await openEssay(browser);
  const [inSource, inProject] = (await texts(page, '#use-it .fold > pre')).at(-1).split('\n\n');
  await page.close();
  const run = (commands, folder) =>
    sh('sh', ['-ec', commands.replaceAll('$HOME', at())], { cwd: at(folder) });
  await run(inSource, 'source');
  assert.equal(
    await run(inProject, 'examples'),
    '25 primes below 100\n78498 primes below 1000000\n',
  );
});

test('every link in the built page and its manuals leads to a file, and to a place in it', () => {
  const folder = join(root, 'build/page');
  const pages = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.html'));
  assert.ok(pages.includes('manual/docs/c.html'));
  const dead = pages.flatMap((name) =>
    [...read('build/page', name).matchAll(/<\w+ [^>]*?(?:href|src)="([^"]*)"/g)]
      .map(([, href]) => new URL(href, pathToFileURL(join(folder, name))))
      .filter((url) => url.protocol === 'file:')
      .filter((url) => {
        const file = fileURLToPath(url);
        if (!existsSync(file)) return true;
        return url.hash && !readFileSync(file, 'utf8').includes(`id="${url.hash.slice(1)}"`);
      })
      .map((url) => `${name}: ${url}`),
  );
  assert.deepEqual(dead, []);
});
