// Code that the page shows is read from the files that run, and coloured at build time.
import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { jsxLanguage } from '@codemirror/lang-javascript';
import { classHighlighter, highlightCode } from '@lezer/highlight';

/** @typedef {[text: string, classes: string]} Token */

/** Comments that give types or quiet the linter, which would only distract a reader. */
const TOOL_COMMENT = /^ *(\/\*\* @.*\*\/|\/\/ biome-ignore.*)\n+/gm;
const C_COMMENT = /(\/\*.*?\*\/)/s;

/** @param {string} text */
export const escapeHtml = (text) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

/** @param {string} code @param {string} language A file's ending, without the dot. @returns {Token[]} */
export function tokenize(code, language) {
  if (['c', 'h', 'cpp'].includes(language)) {
    return code.split(C_COMMENT).map((text, index) => [text, index % 2 ? 'tok-comment' : '']);
  }
  if (!['js', 'jsx'].includes(language)) return [[code, '']];
  /** @type {Token[]} */
  const tokens = [];
  /** @param {string} text @param {string} classes */
  const put = (text, classes) => tokens.push([text, classes]);
  highlightCode(code, jsxLanguage.parser.parse(code), classHighlighter, put, () => put('\n', ''));
  return tokens;
}

/** @param {string} file */
export function readSample(file) {
  const code = readFileSync(file, 'utf8').replace(TOOL_COMMENT, '').trimEnd();
  return { code, tokens: tokenize(code, extname(file).slice(1)) };
}

/** @param {Token[]} tokens */
export function sampleHtml(tokens) {
  const spans = tokens.map(([text, classes]) =>
    classes ? `<span class="${classes}">${escapeHtml(text)}</span>` : escapeHtml(text),
  );
  return `<pre class="code"><code>${spans.join('')}</code></pre>`;
}
