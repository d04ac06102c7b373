import { createElement, startTransition, useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import { unstable_now, unstable_scheduleCallback } from 'scheduler';
import { getEngine } from 'scheduler/tasks';
import { violations } from './violations.js';

const ROWS = 30;
const container = document.getElementById('root');
const messages = new Set();

function SlowRow() {
  // Without `?.`, which webpack 4 cannot parse.
  const event = window.event || {};
  if (event.type === 'message') messages.add(event);
  for (const end = unstable_now() + 1; unstable_now() < end; );
  return '.';
}

function Rows({ onCommit }) {
  useEffect(onCommit);
  return Array.from({ length: ROWS }, (_, key) => createElement(SlowRow, { key }));
}

const nextId = () => unstable_scheduleCallback(3, () => {}).id;

export async function renderTransition() {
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
