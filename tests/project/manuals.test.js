// The manuals as the page serves them.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { writeManuals } from '../../js/tools/manuals.js';
import { scratchFolder } from '../support/install.js';

const folder = scratchFolder();
writeManuals(folder);
const addressOf = (path) => new URL(path, pathToFileURL(`${folder}/`));

function exists(url) {
  if (!existsSync(url)) return false;
  return !url.hash || readFileSync(url, 'utf8').includes(`id="${url.hash.slice(1)}"`);
}

test('every link in a manual leads to a file, and to a place in it', () => {
  const pages = ['README.html', ...readdirSync(join(folder, 'docs')).map((name) => `docs/${name}`)];
  const dead = pages
    .filter((page) => page.endsWith('.html'))
    .flatMap((page) => {
      const [main] = readFileSync(addressOf(page), 'utf8').match(/<main>.*<\/main>/s);
      return [...main.matchAll(/<\w+ (?:href|src)="(?!https:)(.*?)"/g)]
        .map(([, href]) => new URL(href, addressOf(page)))
        .filter((url) => !exists(url))
        .map((url) => `${page}: ${url}`);
    });
  assert.deepEqual(dead, []);
});
