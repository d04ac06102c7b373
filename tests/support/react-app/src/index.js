import { createElement, startTransition, useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import { unstable_now, unstable_scheduleCallback } from 'scheduler';
import { getEngine } from 'scheduler/tasks';
import { loaded } from './entries.js';
import { violations } from './violations.js';

const ROWS = 30;
const container = document.getElementById('root');
const messages = new Set();

function SlowRow() {
  if (window.event?.type === 'message') messages.add(window.event);
  for (const end = unstable_now() + 1; unstable_now() < end; );
  return '.';
}

function Rows({ onCommit }) {
  useEffect(onCommit);
  return Array.from({ length: ROWS }, (_, key) => createElement(SlowRow, { key }));
}

const nextId = () => unstable_scheduleCallback(3, () => {}).id;

async function renderTransition() {
  const before = nextId();
  await new Promise((onCommit) => {
    startTransition(() => createRoot(container).render(createElement(Rows, { onCommit })));
  });
  return {
    rows: container.textContent.length,
    sliced: messages.size > 1,
    reactUsesOurQueue: nextId() > before + 1,
    engine: getEngine().name,
    violations,
  };
}

function runWorker() {
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(`In the worker: ${message}`));
  });
}

window.loaded = loaded;
window.result = renderTransition().then(async (page) => ({ page, worker: await runWorker() }));
