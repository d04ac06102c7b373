// Opens a page in which `app` holds the exports of page.js, and the programs can be loaded.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { build } from 'esbuild';
import sirv from 'sirv';
import { root } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';

/** Serves a folder of programs to a new Chromium. */
export async function startBrowser(folder) {
  const files = sirv(folder, { dev: true });
  const emptyPage = (response) => response.setHeader('Content-Type', 'text/html').end('<body>');
  const server = createServer((request, response) =>
    files(request, response, () => emptyPage(response)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await launch();

  /** `scheduler` is the package that React runs on: 'slicewise' or 'scheduler'. */
  async function open(scheduler) {
    const { outputFiles } = await build({
      entryPoints: ['tests/c-libraries/page.js'],
      absWorkingDir: root,
      alias: scheduler === 'scheduler' ? {} : { scheduler: 'slicewise' },
      define: { 'process.env.NODE_ENV': '"production"' },
      bundle: true,
      globalName: 'app',
      write: false,
    });
    const page = await openPage(browser, `http://127.0.0.1:${server.address().port}/`);
    await page.addScriptTag({ content: outputFiles[0].text });
    return page;
  }

  async function close() {
    await browser.close();
    server.close();
  }
  return { open, close };
}
