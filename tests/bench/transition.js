// How long a key waits while React renders a transition that never ends. For browsers.
import { createElement, startTransition, useState } from 'react';
import { createRoot } from 'react-dom/client';

function Row() {
  const end = performance.now() + 0.5;
  while (performance.now() < end);
  return null;
}

export function typeDuringTransition(_side, { keys }) {
  const delays = [];
  return new Promise((resolve) => {
    function App() {
      const [rows, setRows] = useState(0);
      function onKeyDown(event) {
        delays.push(performance.now() - event.timeStamp);
        if (delays.length < keys) startTransition(() => setRows(10_000 + delays.length));
        else resolve({ 'Input delay in a transition': delays.slice(1) });
      }
      const list = Array.from({ length: rows }, (_, key) => createElement(Row, { key }));
      return [createElement('input', { key: 'box', autoFocus: true, onKeyDown }), list];
    }
    createRoot(document.body.appendChild(document.createElement('div'))).render(createElement(App));
  });
}
