// The hooks in React's development builds, which render on the page's queue and its virtual clock.
import assert from 'node:assert/strict';
import { afterEach, beforeEach, describe, mock } from 'node:test';
import { JSDOM } from 'jsdom';
import { loadReact } from './load-react.js';
import { host } from './virtual-page.js';

export const { window } = new JSDOM();

const complaints = mock.method(console, 'error', () => {});
beforeEach(() => complaints.mock.resetCalls());
afterEach(() => assert.deepEqual(complaints.mock.calls, []));

/** Work that the test ends by hand. */
export function manualWork() {
  const runs = [];
  const work = (context, query) =>
    new Promise((resolve, reject) => runs.push({ ...context, query, resolve, reject }));
  return { runs, work };
}

/** The entry captures its clock and timers when it loads. */
function loadOnVirtualTimers(version) {
  const real = { performance, setTimeout, clearTimeout };
  Object.assign(globalThis, {
    performance: { now: host.now },
    setTimeout: host.setTimer,
    clearTimeout: host.clearTimer,
  });
  const loaded = loadReact(version, window);
  Object.assign(globalThis, real);
  return loaded;
}

function setUp(version, isStrict) {
  const loaded = loadOnVirtualTimers(version);
  const { createElement, Fragment, StrictMode } = loaded.React;
  const Mode = isStrict ? StrictMode : Fragment;

  /** Renders a component of the test's own. */
  function show(Component) {
    const container = window.document.createElement('div');
    const root = loaded.ReactDOM.createRoot(container);
    const render = (props) =>
      root.render(createElement(Mode, null, createElement(Component, props)));
    return { container, root, render };
  }
  return { ...loaded, version, Mode, show };
}

export function describeOnEachReact(suite) {
  for (const version of [18, 19]) {
    describe(`React ${version}`, () => suite(setUp(version, false)));
    describe(`React ${version} in StrictMode`, () => suite(setUp(version, true)));
  }
}
