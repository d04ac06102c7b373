// Builds the manuals into the page: README.md, and every file and folder that its links lead to.
// `docs/tasks.md` becomes `docs/tasks.html`, and `src/core.c` becomes `src/core.c.html`.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join, posix } from 'node:path';
import { Marked } from 'marked';
import { escapeHtml, sampleHtml, tokenize } from './samples.js';
import { root } from './shell.js';

/** @typedef {(href: string) => string} Follow Notes a link's target, and gives its new address. */
/** @typedef {{ level: number, anchor: string, id: string, html: string }} Heading */

/** A manual of this length opens with its contents. */
const LONG_MANUAL_WORDS = 1000;
const PICTURE = /\.(png|svg)$/;
const ELSEWHERE = /^([a-z]+:|#|$)/;

/** @param {string} path From the top of the repository. */
const builtPath = (path) => (PICTURE.test(path) ? path : `${path.replace(/(\.md|\/)$/, '')}.html`);

/** As GitHub names a heading, since the manuals' links rely on that. @param {string} heading */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

/** @param {Heading[]} headings */
function contentsHtml(headings) {
  const items = headings
    .filter(({ level }) => level === 2 || level === 3)
    .map(({ level, id, html }) => `<li data-level="${level}"><a href="#${id}">${html}</a></li>`);
  return `<nav class="manual-contents" aria-label="Contents"><ul>${items.join('')}</ul></nav>`;
}

/** @param {string} markdown @param {Follow} follow */
function manualHtml(markdown, follow) {
  /** @type {Heading[]} */
  const headings = [];
  const marked = new Marked({
    walkTokens(token) {
      if (token.type === 'link' || token.type === 'image') token.href = follow(token.href);
    },
    renderer: {
      heading(html, level, text) {
        const anchor = anchorOf(text);
        const repeats = headings.filter((earlier) => earlier.anchor === anchor).length;
        const id = repeats > 0 ? `${anchor}-${repeats}` : anchor;
        headings.push({ level, anchor, id, html });
        return `<h${level} id="${id}">${html}</h${level}>\n`;
      },
      code: (code, language) => sampleHtml(tokenize(code, language ?? '')),
    },
  });
  const html = `${marked.parse(markdown)}`
    .replaceAll('<table>', '<div class="manual-table" tabindex="0"><table>')
    .replaceAll('</table>', '</table></div>');
  if (markdown.split(/\s+/).length < LONG_MANUAL_WORDS) return html;
  return html.replace('</h1>', (title) => title + contentsHtml(headings));
}

/** @param {string} path @param {Follow} follow */
function bodyOf(path, follow) {
  const file = join(root, path);
  const heading = `<h1><code>${escapeHtml(path)}</code></h1>`;
  if (statSync(file).isDirectory()) {
    const links = readdirSync(file)
      .filter((name) => name !== 'node_modules' && name !== 'build')
      .map((name) => `<li><a href="${follow(`${posix.basename(path)}/${name}`)}">${name}</a></li>`);
    return `${heading}<ul>${links.join('')}</ul>`;
  }
  const text = readFileSync(file, 'utf8');
  if (path.endsWith('.md')) return manualHtml(text, follow);
  return heading + sampleHtml(tokenize(text, posix.extname(path).slice(1)));
}

/** @param {string} path @param {string} body */
function documentOf(path, body) {
  const top = '../'.repeat(builtPath(path).split('/').length);
  const title = body.match(/<h1.*?>(.*?)<\/h1>/)?.[1].replace(/<.*?>/g, '') ?? escapeHtml(path);
  return readFileSync(join(root, 'web/use-it/manual.html'), 'utf8')
    .replace(/href="/g, `href="${top}`)
    .replace('<!-- title -->', () => title)
    .replace('<!-- body -->', () => body);
}

/** @param {string} folder */
export function writeManuals(folder) {
  // A set's loop also visits what is added to it meanwhile.
  const paths = new Set(['README.md']);
  for (const name of readdirSync(join(root, 'docs'))) {
    if (name.endsWith('.md')) paths.add(`docs/${name}`);
  }
  for (const path of paths) {
    /** @type {Follow} */
    function follow(href) {
      if (ELSEWHERE.test(href)) return href;
      const [, target, anchor] = /** @type {string[]} */ (href.match(/^([^#]*)(.*)$/));
      const linked = posix.join(posix.dirname(path), target);
      // A dead link does not stop the build. The tests name it.
      if (!linked.startsWith('..') && existsSync(join(root, linked))) paths.add(linked);
      return builtPath(target) + anchor;
    }

    const built = join(folder, builtPath(path));
    mkdirSync(join(built, '..'), { recursive: true });
    if (PICTURE.test(path)) copyFileSync(join(root, path), built);
    else writeFileSync(built, documentOf(path, bodyOf(path, follow)));
  }
}
