import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';

const require = createRequire(import.meta.url);

/** Loads React 18 or 19 anew, with Slicewise as its scheduler, and `slicewise/react` on that React. */
export function loadReact(version, window) {
  const loaded = new Map();
  const hook = require.resolve('slicewise/react');
  function load(name, from = import.meta.url) {
    if (name === 'scheduler') return require('slicewise');
    const installedAs = version === 18 ? name.replace(/^react(-dom)?/, '$&-18') : name;
    const filename = createRequire(from).resolve(installedAs);
    if (filename !== hook && !/node_modules.react/.test(filename)) return require(filename);
    if (!loaded.has(filename)) {
      // Without `module.require`, `act` opens a MessageChannel, which keeps the process alive.
      const module = { exports: {}, require };
      loaded.set(filename, module);
      const scope = {
        module,
        exports: module.exports,
        require: (next) => load(next, filename),
        window,
        document: window.document,
        navigator: window.navigator,
      };
      const source = readFileSync(filename, 'utf8');
      compileFunction(source, Object.keys(scope), { filename })(...Object.values(scope));
    }
    return loaded.get(filename).exports;
  }
  const React = load('react');
  assert.equal(Number.parseInt(React.version, 10), version);
  const ReactDOM = { ...load('react-dom/client'), ...load('react-dom/server') };
  return { React, ReactDOM, ...load(hook) };
}
