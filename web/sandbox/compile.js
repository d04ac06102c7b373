// Turns the reader's module into a function that reports its steps. Every line keeps its number.
import { parse } from 'acorn';
import { simple } from 'acorn-walk';

/** @import * as Tree from 'acorn' */
/** @typedef {{ start: number, end: number, text: string }} Edit */

/** @param {Tree.Node} node */
const lineOf = (node) => /** @type {Tree.SourceLocation} */ (node.loc).start.line;

/** In the shape of the parser's own errors. @param {Tree.Node} node @param {string} message */
const refusal = (node, message) =>
  Object.assign(new SyntaxError(message), { loc: { line: lineOf(node) } });

/** @param {Tree.ImportDeclaration} node @returns {string} Its names, as constants. */
function bindings({ source, specifiers }) {
  return specifiers
    .map((specifier) => {
      /** @type {unknown[]} */
      const path = [source.value];
      if (specifier.type === 'ImportSpecifier') {
        const { imported } = specifier;
        path.push(imported.type === 'Identifier' ? imported.name : imported.value);
      }
      const args = path.map((part) => JSON.stringify(part));
      return `const ${specifier.local.name} = $hooks.load(${args});`;
    })
    .join('');
}

/** @param {string} code @param {Tree.Program} tree */
function editsFor(code, tree) {
  /** @type {Edit[]} */
  const edits = [];
  /** @param {number} at @param {string} text */
  const insert = (at, text) => edits.push({ start: at, end: at, text });

  /** @param {string} before @param {Tree.Node} node @param {string} after */
  function wrap(before, node, after) {
    insert(node.start, before);
    insert(node.end, after);
  }

  /** @param {number} start @param {number} end @param {string} text */
  function replace(start, end, text) {
    edits.push({ start, end, text: text + code.slice(start, end).replace(/./g, '') });
  }

  /** @param {Tree.Node & { body: Tree.Statement }} loop */
  const countRounds = (loop) => wrap(`{$hooks.round(${lineOf(loop)});`, loop.body, '}');

  /** @param {Tree.Node} node */
  function refuseExport(node) {
    throw refusal(node, 'Nothing imports this code, so leave this export out');
  }

  // The walk reaches a node after its children, so wrappers that end together close from the inside.
  simple(tree, {
    WhileStatement: countRounds,
    DoWhileStatement: countRounds,
    ForStatement: countRounds,
    ForInStatement: countRounds,
    ForOfStatement: countRounds,
    Function(node) {
      const hook = `$hooks.call(${lineOf(node)})`;
      if (node.body.type === 'BlockStatement') insert(node.body.start + 1, `${hook};`);
      else wrap(`(${hook},`, node.body, ')');
    },
    ThrowStatement: (node) => wrap(` $hooks.thrown(${lineOf(node)},(`, node.argument, '))'),
    ImportDeclaration: (node) => replace(node.start, node.end, `;${bindings(node)}`),
    ImportExpression(node) {
      throw refusal(node, 'import() is not available here; use an import statement');
    },
    MetaProperty(node) {
      if (node.meta.name === 'import') throw refusal(node, 'import.meta is not available here');
    },
    ExportNamedDeclaration(node) {
      if (node.declaration) replace(node.start, node.declaration.start, ';');
      else refuseExport(node);
    },
    ExportDefaultDeclaration: refuseExport,
    ExportAllDeclaration: refuseExport,
  });
  return edits.sort((a, b) => a.start - b.start);
}

/**
 * @param {string} code
 * @param {string} [wanted] The name of a function in the code, to which the program resolves.
 * @returns {{ script: string, lines: number } | { problem: import('./types.js').Problem }}
 *   The script declares the function `$program`, and its first `lines` lines are the reader's.
 */
export function compile(code, wanted) {
  try {
    const tree = parse(code, {
      ecmaVersion: 'latest',
      sourceType: 'module',
      locations: true,
      allowHashBang: false,
    });
    let body = '';
    let copied = 0;
    for (const { start, end, text } of editsFor(code, tree)) {
      body += code.slice(copied, start) + text;
      copied = end;
    }
    body += code.slice(copied);
    const result = wanted ? `typeof ${wanted} === 'function' ? ${wanted} : undefined` : '';
    return {
      script: `async function $program($hooks) {'use strict';${body}\n;return ${result}}`,
      lines: /** @type {Tree.SourceLocation} */ (tree.loc).end.line,
    };
  } catch (error) {
    const { name, message, loc } = /** @type {Error & { loc?: { line: number } }} */ (error);
    // The parser ends its message with the line and the column.
    return {
      problem: { text: `${name}: ${message.replace(/ \(\d+:\d+\)$/, '')}`, line: loc?.line },
    };
  }
}
