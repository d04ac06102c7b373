// `node join-js-library.mjs OUTPUT` joins the Emscripten host's JavaScript into one file, so that a
// program needs one --js-library. It prints the files that it depends on, as a CMake list.
// It runs on the Node of the user's Emscripten, which may be old, and has no npm packages.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readEnumerators } from './enumerators.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** @type {(folder: string, ending: string) => string[]} */
const filesIn = (folder, ending) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(ending))
    .map((name) => join(root, folder, name));

const HOST = 'src/library/emscripten';
const linker = join(root, HOST, 'link.js');
const runtimeTypes = join(root, HOST, 'runtime.d.ts');
const parts = filesIn(HOST, '.js').filter((file) => file !== linker);
const headers = ['src/include/slicewise', 'src/library/stacks', 'src/scheduler'].flatMap((folder) =>
  filesIn(folder, '.h'),
);
/**
 * ES modules of the package, each after those that it imports. A program gets only the namespaces
 * that it uses.
 */
const NAMESPACES = Object.entries({
  swShared: ['js/shared/arguments.js', 'js/tasks/priorities.js', 'js/tasks/signals.js'],
  swPageEvents: ['js/queue/page-events.js'],
}).map(([name, files]) => ({ name, files: files.map((file) => join(root, file)) }));

/** @param {string[]} files */
const read = (...files) => files.map((file) => readFileSync(file, 'utf8')).join('\n');

/** @type {(source: string, pattern: RegExp) => string[]} */
const namesIn = (source, pattern) => [
  ...new Set(Array.from(source.matchAll(pattern), (match) => match[1])),
];

/**
 * An expression for some exports of modules. Their names cannot clash with a program's, and the
 * optimiser drops what those exports do not use.
 * @param {string} modules
 * @param {string[]} exported
 */
function asNamespace(modules, exported) {
  const comments = /\/\*[\s\S]*?\*\/|^\s*\/\/.*/gm;
  const body = modules.replace(comments, '').replace(/^import [^;]*;|^export /gm, '');
  return `(function () {${body}return { ${exported.join(', ')} };\n})()`;
}

/** @param {string} source */
function withConstants(source) {
  const values = readEnumerators(headers);
  return source.replace(/\b(?:C\.)?(SW_\w+)/g, (_, name) => {
    const value = values.get(name);
    if (!value) throw new Error(`No header gives the value of ${name}`);
    return value;
  });
}

const own = read(...parts);
const declared = namesIn(own, /^(?:const|function) (\w+)/gm);
const runtimeNames = namesIn(read(runtimeTypes), /^declare \w+ (?!SW_)(\w+)/gm);
// The linker takes a string as the code of a symbol's value.
const namespaces = NAMESPACES.map(({ name, files }) => {
  const used = namesIn(own, new RegExp(`${name}\\.(\\w+)`, 'g'));
  return `${name}: ${JSON.stringify(asNamespace(read(...files), used))}`;
});
const library = withConstants(`${own}
const swDeclared = { ${[...namespaces, ...declared].join(', ')} };
const swRuntimeNames = ${JSON.stringify(runtimeNames)};
${read(linker)}`);

const output = process.argv[2];
// An unchanged file is left alone, so that nothing is linked again.
if (!existsSync(output) || read(output) !== library) writeFileSync(output, library);
const scripts = filesIn('src/cmake', '.mjs');
const shared = NAMESPACES.flatMap(({ files }) => files);
console.log([...scripts, ...parts, linker, runtimeTypes, ...shared, ...headers].join(';'));
