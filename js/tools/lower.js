// Rewrites the shipped CommonJS as ES5, which is what `scheduler` ships. Every old tool can parse
// that, and an app's own Babel finds nothing left that its loose settings could get wrong.
import { transformSync } from '@babel/core';
import { root } from './shell.js';

/**
 * Lowers the statement `a ??= b` to an `if`. Babel's own form is `a != null ? a : a = b`, which the
 * minifier of webpack 5.114 turns into `a ?? a = b`, a syntax error.
 * @type {(babel: typeof import('@babel/core')) => import('@babel/core').PluginObj}
 */
const nullishAssignments = ({ template, types }) => ({
  visitor: {
    ExpressionStatement(path) {
      const { expression } = path.node;
      if (!types.isAssignmentExpression(expression, { operator: '??=' })) return;
      const { left, right } = expression;
      if (!types.isIdentifier(left)) return;
      path.replaceWith(template.statement.ast`if (${left.name} == null) ${left.name} = ${right};`);
    },
  },
});

/** @type {import('@babel/core').TransformOptions} */
const OPTIONS = {
  cwd: root,
  babelrc: false,
  configFile: false,
  browserslistConfigFile: false,
  sourceType: 'script',
  compact: false,
  presets: [
    // Presets run from last to first. A loose class is a plain function, with no helper around it.
    { plugins: [['@babel/plugin-transform-classes', { loose: true }]] },
    [
      '@babel/preset-env',
      {
        modules: false,
        exclude: [
          'transform-classes',
          // As state machines these would be slow. The entries that `scheduler` has use neither.
          'transform-regenerator',
          'transform-async-to-generator',
          // This only serves engines that lack Symbol.
          'transform-typeof-symbol',
        ],
      },
    ],
  ],
  plugins: [
    nullishAssignments,
    ['@babel/plugin-transform-object-rest-spread', { useBuiltIns: true }],
  ],
  // These hold for our code, and keep Babel's helper functions off the hot paths.
  assumptions: {
    ignoreToPrimitiveHint: true,
    noDocumentAll: true,
    pureGetters: true,
    setComputedProperties: true,
    setPublicClassFields: true,
    setSpreadProperties: true,
    // Loose classes would assume this, which is false of AbortController and Error.
    superIsCallableConstructor: false,
  },
};

/** @param {string} code */
export const lower = (code) => `${transformSync(code, OPTIONS)?.code}\n`;
