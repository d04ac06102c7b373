// A small react-dom app with a worker. Both import every entry of the package as `scheduler`.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '../../js/tools/serve.js';
import { openPage } from './browser.js';
import { importEveryEntry } from './entries.js';

export const STRICT_CSP = { 'Content-Security-Policy': "script-src 'self'" };

export function writeApp(folder, except) {
  cpSync(new URL('react-app', import.meta.url), folder, { recursive: true });
  writeFileSync(join(folder, 'src/entries.js'), importEveryEntry('scheduler', except));
}

/** Gives a bundler's output the app's page. */
export function writePage(folder, script) {
  const page = readFileSync(new URL('react-app/index.html', import.meta.url), 'utf8');
  writeFileSync(join(folder, 'index.html'), page.replace('src/index.js', script));
}

/** Whether any file in the folder is a wasm module, inlines one, or would compile one. */
export function holdsWasm(folder) {
  const signs = /(\0|%00)asm|AGFzbQ|\b0,\s*97,\s*115,\s*109\b|WebAssembly\s*\.\s*[a-z]+\(/i;
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile())
    .some((file) => signs.test(readFileSync(join(file.parentPath, file.name), 'latin1')));
}

/** Asserts that the app at `url` works on `engine`, and returns what its CSP blocked. */
export async function checkApp(browser, url, engine) {
  const tab = await openPage(browser, url);
  try {
    const result = await tab.evaluate(() => window.result);
    assert.ok(result, `The app did not start: ${tab.problems}`);
    const { violations: inPage, ...page } = result.page;
    const { violations: inWorker, ...worker } = result.worker;
    assert.deepEqual(page, { rows: 30, sliced: true, reactUsesOurQueue: true, engine });
    assert.deepEqual(worker, { order: [1, 3, 4], engine });
    if (inPage.length === 0) assert.deepEqual(tab.problems, []);
    return [...inPage, ...inWorker];
  } finally {
    await tab.close();
  }
}

/** The same for a built app, served with `headers`. */
export async function checkBuiltApp(browser, folder, engine, headers) {
  const server = await serve(folder, { headers });
  try {
    return await checkApp(browser, server.url, engine);
  } finally {
    server.close();
  }
}
