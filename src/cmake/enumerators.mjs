// Reads the constants of the C headers, for the package and for the C library's JavaScript.
import { readFileSync } from 'node:fs';

const ENUMERATOR = /^\s*(SW_\w+) = (-?(?:0x[\da-f]+|\d+))\s*(?:,|$|\/)/gim;

/**
 * The value of every `SW_NAME = <integer>` in these files, by its name.
 * @param {string[]} headers
 */
export function readEnumerators(headers) {
  const source = headers.map((header) => readFileSync(header, 'utf8')).join('\n');
  return new Map(Array.from(source.matchAll(ENUMERATOR), ([, name, value]) => [name, value]));
}
