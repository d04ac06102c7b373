// The manuals as the page serves them: their links lead on, and so do their released addresses.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import { writeManuals } from '../../js/tools/manuals.js';
import { scratchFolder } from '../support/install.js';

const folder = scratchFolder();
writeManuals(folder);
const addressOf = (path) => new URL(path, pathToFileURL(`${folder}/`));

function exists(url) {
  if (!existsSync(url)) return false;
  return !url.hash || readFileSync(url, 'utf8').includes(`id="${url.hash.slice(1)}"`);
}

/** Where a browser is once the script of the page at `url` has run. */
function arrival(url) {
  let arrived = url;
  const location = { hash: url.hash, replace: (place) => (arrived = new URL(place, url)) };
  const script = readFileSync(url, 'utf8').match(/<script>(.*)<\/script>/s)?.[1];
  if (script) runInNewContext(script, { location });
  return arrived;
}

test('every link in a manual leads straight to a file, and to a place in it', () => {
  const pages = ['README.html', ...readdirSync(join(folder, 'docs')).map((name) => `docs/${name}`)];
  const dead = pages
    .filter((page) => page.endsWith('.html'))
    .flatMap((page) => {
      const [main] = readFileSync(addressOf(page), 'utf8').match(/<main>.*<\/main>/s);
      return [...main.matchAll(/<\w+ (?:href|src)="(?!https:)(.*?)"/g)]
        .map(([, href]) => new URL(href, addressOf(page)))
        .filter((url) => !exists(url) || arrival(url) !== url)
        .map((url) => `${page}: ${url}`);
    });
  assert.deepEqual(dead, []);
});

test('every released page and anchor leads to a place in a manual of today', () => {
  // Each line has a page, and then its anchors.
  const released = readFileSync(new URL('fixtures/released-manuals.txt', import.meta.url), 'utf8');
  const lost = released
    .trim()
    .split('\n')
    .map((line) => line.split(' '))
    .flatMap(([page, ...anchors]) => [page, ...anchors.map((anchor) => `${page}#${anchor}`)])
    .filter((path) => {
      const url = arrival(addressOf(path));
      return !exists(url) || arrival(url) !== url;
    });
  assert.deepEqual(lost, []);
});

test('a moved address keeps its section', () => {
  for (const [old, place] of [
    ['tasks-rules.html', 'tasks.html#the-rules-of-jobs'],
    ['tasks-rules.html#batches', 'tasks.html#batches'],
    ['tasks-reference.html#sort', 'reference.html#sort'],
    ['performance.html#sorting', 'performance.html#sorts-and-loops'],
    ['performance.html#method', 'performance.html#method'],
  ]) {
    assert.equal(arrival(addressOf(`docs/${old}`)).href, addressOf(`docs/${place}`).href);
  }
});
