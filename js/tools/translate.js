// A wasm module as JavaScript, by Binaryen's wasm2js.
import { minify } from 'terser';
import { npmBin, run } from './shell.js';

/**
 * Fails the build when another version of wasm2js writes something else.
 * @type {(source: string, pattern: RegExp, replacement: string) => string}
 */
function rewrite(source, pattern, replacement) {
  if (source.search(pattern) < 0) throw new Error(`wasm2js no longer writes ${pattern}`);
  return source.replace(pattern, replacement);
}

/** It declares a view of every type, and no minifier dares to drop those that are never read. */
function withoutUnusedViews(/** @type {string} */ source) {
  return source.replace(/^ +(?:var )?(HEAP\w+) = new .*\n/gm, (line, view) =>
    new RegExp(`\\b${view}\\b(?! = new)`).test(source) ? line : '',
  );
}

/**
 * @param {string} file
 * @returns {Promise<string>} A function `translated`, which makes a new instance and returns its exports.
 */
export async function translate(file) {
  let source = run(npmBin('wasm2js'), ['-O', file]);
  source = rewrite(source, /^export .*\n/gm, '');
  // Only scalars cross, so nothing reads the memory from outside.
  source = rewrite(source, /"memory": Object\.create[\s\S]*?\n {2}\}\), \n/, '');
  // memory.grow reports failure with -1, and the C code relies on that.
  source = source.replace(/var newBuffer = .*;/, 'try { $& } catch { return -1; }');
  source = `function translated() {\n${withoutUnusedViews(source)}return retasmFunc;\n}`;
  // Terser turns its labelled blocks back into conditions, which the bundlers' minifiers do not.
  const { code } = await minify(source, {
    ecma: 2020,
    compress: { passes: 3, inline: 1, reduce_funcs: false, unsafe_methods: true },
  });
  return `${code}\n`;
}
