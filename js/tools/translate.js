// A wasm module as JavaScript, by Binaryen's wasm2js.
import { npmBin, run } from './shell.js';

/** What must change in the output of wasm2js, each with its reason. */
const PATCHES = [
  {
    reason: 'each scheduler needs an instance of its own, so the module becomes a function',
    pattern: /^var retasmFunc = (asmFunc\([^)]*\));\n(?:export .*\n)+/m,
    replacement: 'return $1;\n',
  },
  {
    reason: 'memory.grow must answer -1 when there is no memory, and the C code relies on that',
    pattern: /var newBuffer = new ArrayBuffer\(.*\);/,
    replacement: 'try { $& } catch (error) { return -1; }',
  },
  {
    reason: 'memory.grow must also answer -1 past the largest size',
    pattern: /\}\n +return oldPages;/,
    replacement: '}\n  return newPages == __wasm_memory_size() ? oldPages : -1;',
  },
];

/**
 * Throws when a patch does not apply, as it may not after an upgrade of Binaryen.
 * @param {string} source What wasm2js wrote.
 * @returns {string} A function `translated`, which makes a new instance and returns its exports.
 */
function patch(source) {
  const body = PATCHES.reduce((text, { reason, pattern, replacement }) => {
    if (!pattern.test(text)) throw new Error(`wasm2js no longer writes ${pattern}, but ${reason}`);
    return text.replace(pattern, replacement);
  }, source);
  return `function translated() {\n${body}}\n`;
}

/** @param {string} file */
export const translate = (file) => patch(run(npmBin('wasm2js'), ['-O', file]));
