// Takes the C lines that the page shows out of the source, by name and never by line number.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, ToolError } from './shell.js';

const NUMBERED_COMMENT = /^\s+\/\* (\d+)\. /;

/** @param {string} folder */
function cFiles(folder) {
  return readdirSync(folder, { recursive: true })
    .map((file) => `${file}`.replaceAll('\\', '/'))
    .filter((file) => /\.[ch]$/.test(file));
}

/**
 * Where a function is defined, with the comment above it; null if it is at most declared.
 * @param {string[]} lines
 * @param {string} name
 */
function findFunction(lines, name) {
  const signature = new RegExp(`^\\w.*\\b${name}\\(`);
  const opensBody = (/** @type {number} */ at) =>
    lines
      .slice(at)
      .find((line) => /[{;]$/.test(line))
      ?.endsWith('{');
  let from = lines.findIndex((line, at) => signature.test(line) && opensBody(at));
  if (from < 0) return null;
  const to = lines.indexOf('}', from) + 1;
  while (/^(\/\*| \*)/.test(lines[from - 1] ?? '')) from--;
  return { from, to };
}

/**
 * Where a numbered comment and the lines under it are, up to the next one; or null.
 * @param {string[]} lines
 * @param {{ from: number, to: number }} body
 * @param {string} step
 */
function findStep(lines, body, step) {
  const from = lines.findIndex(
    (line, at) => at > body.from && at < body.to && line.match(NUMBERED_COMMENT)?.[1] === step,
  );
  if (from < 0) return null;
  let to = from + 1;
  while (to < body.to - 1 && !NUMBERED_COMMENT.test(lines[to])) to++;
  return { from, to };
}

/**
 * Which of the lines has this text.
 * @param {string[]} lines
 * @param {string} text
 * @param {string} address For the error.
 */
function findLine(lines, text, address) {
  const places = [...lines.keys()].filter((at) => lines[at].includes(text));
  if (places.length !== 1) {
    throw new ToolError(
      `The page marks "${text}" in "${address}", but ${places.length} lines have it`,
    );
  }
  return places[0];
}

/**
 * @param {string} request A function's name, such as `sw_heap_push`. Add `/4` for the lines under
 *   its comment "4.", and put `core.c#` in front if two files define it. Each `@text` at the end
 *   marks the one line that has that text.
 * @param {string} [folder]
 * @returns {{ name: string, file: string, firstLine: number, code: string, marked: number[] }}
 *   The marked lines are counted from 0, within `code`.
 */
export function excerpt(request, folder = join(root, 'src')) {
  const [address, ...marks] = request.split('@');
  const [, fileName = '', name, step] = address.match(/^(?:(.+)#)?(\w+)(?:\/(\d+))?$/) ?? [];
  const found = cFiles(folder)
    .filter((file) => file.endsWith(fileName))
    .flatMap((file) => {
      const lines = readFileSync(join(folder, file), 'utf8').split(/\r?\n/);
      const body = findFunction(lines, name);
      return body ? [{ file: `src/${file}`, lines, body }] : [];
    });
  if (found.length !== 1) {
    throw new ToolError(`The page shows "${address}", but ${found.length} C files define it`);
  }

  const [{ file, lines, body }] = found;
  const range = step ? findStep(lines, body, step) : body;
  if (!range) throw new ToolError(`The page shows "${address}", but it has no comment "${step}."`);
  const shown = lines.slice(range.from, range.to);
  const indent = shown[0].search(/\S/);
  const code = shown.map((line) => line.slice(indent)).join('\n');
  const marked = marks.map((text) => findLine(shown, text, address));
  return { name, file, firstLine: range.from + 1, code: code.trimEnd(), marked };
}
