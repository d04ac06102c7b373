// Loads the two things that are compared, each with the globals that a test gives it.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { compileFunction } from 'node:vm';
import { buildSync } from 'esbuild';

const require = createRequire(import.meta.url);
const GLOBALS = ['window', 'document', 'queueMicrotask', 'performance', 'setImmediate', 'probe'];

/** Compiles CommonJS once. Each call of the result makes a new instance, with no state shared. */
function compile(source) {
  const run = compileFunction(source, ['exports', 'module', 'require', ...GLOBALS]);
  return (modules = {}, globals = {}) => {
    const module = { exports: {} };
    const load = (name) => modules[name] ?? require(name);
    run(module.exports, module, load, ...GLOBALS.map((name) => globals[name]));
    return module.exports;
  };
}

const folderOf = (name, from = require) => dirname(from.resolve(`${name}/package.json`));

/** `probes` maps a place in the source to a statement, which only reports, to put after it. */
function compileFile(folder, file, probes = {}) {
  let source = readFileSync(join(folder, 'cjs', file), 'utf8');
  for (const [place, statement] of Object.entries(probes)) {
    assert.equal(source.split(place).length, 2, `${file} should have one "${place}"`);
    source = source.replace(place, () => place + statement);
  }
  return compile(source);
}

const probeRender19 = (sliced) => `{
  const resumed = workInProgressRoot === root && workInProgressRootRenderLanes === lanes;
  const applied = resumed ? entangledRenderLanes : getEntangledLanes(root, lanes);
  probe.render(root, { lanes, applied, resumed, sliced: ${sliced} });
}`;

export function compileReact19() {
  const dom = folderOf('react-dom');
  const react = compileFile(folderOf('react'), 'react.production.js');
  const shared = compileFile(dom, 'react-dom.production.js');
  const client = compileFile(dom, 'react-dom-client.production.js', {
    'function renderRootSync(root, lanes, shouldYieldForPrerendering) {': probeRender19(false),
    'function renderRootConcurrent(root, lanes) {': probeRender19(true),
    'pendingEffectsRemainingLanes = remainingLanes;': 'probe.commit(root);',
    'ReactDOM = require("react-dom");': 'exports.internals = { getNextLanes, getEventPriority };',
  });
  return {
    scheduler: compileFile(folderOf('scheduler'), 'scheduler.production.js'),
    toLanes19: (lanes) => lanes,
    instantiate(scheduler, globals) {
      const React = react();
      const common = shared({ react: React });
      const modules = { react: React, scheduler, 'react-dom': common };
      return { React, ReactDOM: { ...common, ...client(modules, globals) } };
    },
  };
}

const probeRender18 = (sliced) =>
  `probe.render(a, { lanes: b, applied: b, resumed: Q === a && Z === b, sliced: ${sliced} });`;

export function compileReact18() {
  const folder = folderOf('react-dom-18');
  const react = compileFile(folderOf('react-18'), 'react.production.min.js');
  // Minified: Ik is renderRootSync, Wk is commitRoot, and the sliced render is inlined.
  const dom = compileFile(folder, 'react-dom.production.min.js', {
    'function Ik(a,b){': probeRender18(false),
    'b=Ik(a,d);else{b=d;': probeRender18(true),
    'function Wk(a,b,c,d){': 'probe.commit(a);',
  });
  const itsScheduler = folderOf('scheduler', createRequire(join(folder, 'index.js')));
  return {
    scheduler: compileFile(itsScheduler, 'scheduler.production.min.js'),
    // In 19 the urgent lanes lie one bit higher, and the transition lanes two.
    toLanes19: (lanes) => ((lanes & 31) << 1) | ((lanes & ~31) << 2),
    instantiate(scheduler, globals) {
      const React = react();
      return { React, ReactDOM: dom({ react: React, scheduler }, globals) };
    },
  };
}

/** The tests also run from a copy under build/, which has engines of its own but no sources. */
function inRepository(path, folder = dirname(fileURLToPath(import.meta.url))) {
  const file = join(folder, path);
  return existsSync(file) || dirname(folder) === folder
    ? file
    : inRepository(path, dirname(folder));
}

/** The glue's sources on the built engine, since the package does not export the inspection. */
export const { inspectLanes } = compile(
  buildSync({
    entryPoints: [inRepository('js/lanes/inspect.js')],
    alias: { '#constants': inRepository('build/constants.js') },
    external: ['#lanes-engine'],
    bundle: true,
    format: 'cjs',
    write: false,
  }).outputFiles[0].text,
)();
