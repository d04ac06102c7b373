// A search runs while keys are typed, and each key starts a React transition. For browsers.
import { createElement, startTransition, useLayoutEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { spin } from '../../web/shared/spin.js';
import { checkSameRows, makeCustomers } from './customers.js';
import { WAYS } from './search-ways.js';

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function stopTyping() {
  document.title = 'over';
}

/** With 10 of these, a transition takes 10 ms to render, even by the coarse clock of Firefox. */
function Row() {
  spin(1);
  return null;
}

/** Notes in `keys` when each key was pressed, was handled, and had its transition committed. */
function App({ keys }) {
  const [shown, setShown] = useState(0);
  useLayoutEffect(() => {
    for (const key of keys.slice(0, shown)) key.committed ??= performance.now();
  }, [keys, shown]);
  function onKeyDown(event) {
    const count = keys.push({ pressed: event.timeStamp, handled: performance.now() });
    startTransition(() => setShown(count));
  }
  const list = Array.from({ length: 10 }, (_, key) => createElement(Row, { key }));
  return [createElement('input', { key: 'box', autoFocus: true, onKeyDown }), list];
}

/** Returns samples in milliseconds. The driver types from when the box appears until `stopTyping`. */
export async function searchWhileTyping(_side, { way, length, leastKeys, longestTyping }) {
  const rows = makeCustomers(length);
  const expected = WAYS.blocking(rows)();
  const search = await WAYS[way](rows);
  async function timeSearch() {
    // So that no search pays for what came before it.
    await sleep(100);
    const start = performance.now();
    const found = await search();
    const end = performance.now();
    await sleep(100);
    checkSameRows(found, expected);
    return { start, end };
  }
  globalThis.gc?.();
  await timeSearch(); // Warms the JIT up.
  const alone = [await timeSearch()];

  const keys = [];
  const root = createRoot(document.body.appendChild(document.createElement('div')));
  flushSync(() => root.render(createElement(App, { keys })));
  // The first keys warm React up.
  while (keys.length < 3) await sleep(10);

  const typing = [];
  const isInSearch = ({ pressed }) =>
    typing.some(({ start, end }) => start <= pressed && pressed <= end);
  while (keys.filter(isInSearch).length < leastKeys) {
    const patience = setTimeout(stopTyping, longestTyping);
    typing.push(await timeSearch());
    clearTimeout(patience);
  }
  stopTyping();
  while (keys.some((key) => !key.committed)) await sleep(10);

  const lengthOf = ({ start, end }) => end - start;
  const counted = keys.filter(isInSearch);
  return {
    alone: alone.map(lengthOf),
    typing: typing.map(lengthOf),
    key: counted.map((key) => key.handled - key.pressed),
    transition: counted.map((key) => key.committed - key.handled),
  };
}
