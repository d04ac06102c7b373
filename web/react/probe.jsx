// A React root that is slow on purpose, and reports how each update to it was rendered.
import { useLayoutEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { startTrace } from 'slicewise/trace';
import { spin } from '../shared/spin.js';
import { readStack } from './stack.js';

const ROWS = 30;
const ROW_MS = 1;

/** @typedef {{ renderRow(): void, committed(): void }} Watcher */

/** @param {{ watcher: Watcher }} props */
function SlowRow({ watcher }) {
  watcher.renderRow();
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

  function renderRow() {
    stack ??= readStack('SlowRow');
    const { runs } = trace.read();
    task = runs.find((run) => run.outcome === 'running');
    if (stretches.at(-1)?.runs !== runs.length) {
      stretches.push({ start: performance.now(), end: 0, runs: runs.length });
    }
    spin(ROW_MS);
    stretches[stretches.length - 1].end = performance.now();
  }

  await new Promise((resolve) => {
    trigger(function setState() {
      updatedAt = performance.now();
      setWatcher({ renderRow, committed: () => resolve(undefined) });
      lane = pendingLanes();
    });
  });
  const recording = trace.stop();
  const slices = recording.runs.filter((run) => run.id === task?.id).length;
  return { lane, updatedAt, stack: stack ?? [], task, slices, stretches, recording };
}

/** @typedef {Awaited<ReturnType<typeof probe>>} Report */
