// How long a key waits while React renders a transition that never ends. For browsers.
import { createElement, startTransition, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { spin } from '../../web/shared/spin.js';

function Row() {
  spin(0.5);
  return null;
}

function App({ keys, delays, onDone }) {
  const [rows, setRows] = useState(0);
  function onKeyDown(event) {
    delays.push(performance.now() - event.timeStamp);
    if (delays.length < keys) startTransition(() => setRows(1000 + delays.length));
    else onDone();
  }
  const list = Array.from({ length: rows }, (_, key) => createElement(Row, { key }));
  return [createElement('input', { key: 'box', onKeyDown }), list];
}

export async function typeDuringTransition(_side, { keys }) {
  const delays = [];
  const root = createRoot(document.body.appendChild(document.createElement('div')));
  await new Promise((onDone) => root.render(createElement(App, { keys, delays, onDone })));
  // The first key starts the transition.
  return { 'Input delay in a transition': delays.slice(1) };
}
