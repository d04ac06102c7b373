// Runs in the page: loads the programs, makes their inputs, and keeps React rendering beside them.
import { createElement, startTransition, useLayoutEffect } from 'react';
import { createRoot } from 'react-dom/client';
import * as scheduler from 'scheduler';
import { configure } from 'slicewise/tasks';

/** Loads a program. Unless `joined` is false, its jobs enter the queue that React uses. */
export async function load(name, joined = true) {
  const { default: createProgram } = await import(`${location.origin}/${name}.js`);
  return createProgram(joined ? { scheduler } : {});
}

function seededRandom(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/** Made-up words, which compress about as well as prose. */
export function text(size) {
  const random = seededRandom(1);
  const word = () => [...Array.from({ length: 2 + random(8) }, () => 97 + random(26)), 32];
  const words = Array.from({ length: 5000 }, word);
  const bytes = new Uint8Array(size + 10);
  for (let at = 0; at < size; ) {
    const next = words[random(1 + random(1 + random(words.length)))];
    bytes.set(next, at);
    at += next.length;
  }
  return bytes.subarray(0, size);
}

/** Gradients with noise. Returns the file, as the browser encodes it, and its RGB pixels. */
export async function picture(type, width, height) {
  const random = seededRandom(2);
  const image = new ImageData(width, height);
  for (let at = 0; at < width * height; at++) {
    const [x, y] = [(at % width) / width, at / width / height];
    image.data.set([x * 240 + random(8), y * 240 + random(8), x * y * 240, 255], at * 4);
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d').putImageData(image, 0, 0);
  const file = await canvas.convertToBlob({ type: `image/${type}`, quality: 0.9 });
  return { file: await file.arrayBuffer(), pixels: image.data.filter((_, at) => at % 4 < 3) };
}

/**
 * Fills a table with the numbers up to `rows`, indexes it, and joins each row to the one before.
 * The result is the sum of the numbers below `rows`.
 */
export const sql = (rows) => `
  CREATE TABLE numbers AS
    WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < ${rows})
    SELECT n, 'row ' || n AS name, 'row ' || (n - 1) AS previous FROM counter;
  CREATE TABLE names(name TEXT PRIMARY KEY, n INTEGER) WITHOUT ROWID;
  INSERT INTO names SELECT name, n FROM numbers;
  SELECT sum(names.n) FROM numbers JOIN names ON names.name = numbers.previous;`;

/** A value that is equal for equal results. */
export async function digest(result) {
  if (typeof result !== 'object') return result;
  return new Uint8Array(await crypto.subtle.digest('SHA-256', result)).toHex();
}

/** From now on, time passes only when the clock is read, so a slice is the same on any machine. */
export function useCountingClock(step) {
  // Frames come in real time, so neither the page's queue nor a program's own may wait for them.
  configure({ keepFrames: 'none' });
  window.requestAnimationFrame = undefined;
  let time = performance.now();
  performance.now = () => {
    time += step;
    return time;
  };
}

const root = createRoot(document.createElement('div'));

function Committed({ onCommit }) {
  useLayoutEffect(onCommit);
  return null;
}

/** Resolves when React has rendered and committed a transition. */
export const render = () =>
  new Promise((resolve) => {
    startTransition(() => root.render(createElement(Committed, { onCommit: () => resolve() })));
  });

/**
 * Races work that has been started against a series of renders, and gives its result and the
 * winner. The renders win only if the work pauses for them.
 */
export async function raceWithRenders(work, length = 3) {
  async function renderSeries() {
    for (let done = 0; done < length; done++) await render();
  }
  const renders = renderSeries();
  const first = await Promise.race([work.then(() => 'work'), renders.then(() => 'renders')]);
  await renders;
  return { result: await work, first };
}
