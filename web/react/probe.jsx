// A React root that is slow on purpose, and reports how each update to it was rendered.
import { useLayoutEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { startTrace } from 'slicewise/trace';
import { spin } from '../shared/spin.js';
import { readStack } from './stack.js';

const ROWS = 30;
const ROW_MS = 1;

/** @typedef {{ rendering(): void, committed(): void }} Watcher */

/** @param {{ watcher: Watcher }} props */
function SlowRow({ watcher }) {
  watcher.rendering();
  spin(ROW_MS);
  return <li />;
}

/** @type {(watcher: Watcher) => void} */
let setWatcher;

function SlowList() {
  const [watcher, set] = useState(/** @type {Watcher | null} */ (null));
  useLayoutEffect(() => {
    setWatcher = set;
    watcher?.committed();
  }, [watcher]);
  return watcher && [...Array(ROWS).keys()].map((row) => <SlowRow key={row} watcher={watcher} />);
}

const root = createRoot(document.createElement('ul'));
flushSync(() => root.render(<SlowList />));

/** React has no public way to ask for an update's lane. @returns {number} */
const pendingLanes = () => /** @type {any} */ (root)._internalRoot.pendingLanes;

/** @param {(update: () => void) => void} trigger Calls `update` in some context, now or later. */
export async function probe(trigger) {
  const trace = startTrace();
  let lane = 0;
  let updatedAt = 0;
  /** @type {string[] | undefined} */
  let stack;
  /** @type {import('slicewise/trace').RecordedRun | undefined} */
  let task;
  /** Unbroken stretches of rendering. @type {{ start: number, end: number, runs: number }[]} */
  const stretches = [];

  function rendering() {
    stack ??= readStack('SlowRow');
    const { runs } = trace.read();
    task = runs.find((run) => run.outcome === 'running');
    const start = performance.now();
    if (stretches.at(-1)?.runs !== runs.length)
      stretches.push({ start, end: 0, runs: runs.length });
    stretches[stretches.length - 1].end = start + ROW_MS;
  }

  await new Promise((resolve) => {
    trigger(function setState() {
      updatedAt = performance.now();
      setWatcher({ rendering, committed: () => resolve(undefined) });
      lane = pendingLanes();
    });
  });
  return { lane, updatedAt, stack: stack ?? [], task, stretches, recording: trace.stop() };
}

/** @typedef {Awaited<ReturnType<typeof probe>>} Report */
