// Measures a burst of typing: from its first key until the list has caught up and the keys rest.
import { startTrace } from 'slicewise/trace';
import { nameOfKey, notePress, takePress } from '../shared/key-press.js';

/** @typedef {{ start: number, end: number }} Span */

/**
 * @typedef {object} Burst
 * @property {(Span & { text: string })[]} keys From each press to the frame that shows its letter.
 * @property {Span[]} pieces The unbroken stretches in which products were matched.
 * @property {number} listWait From the last press until the list was committed.
 * @property {import('slicewise/trace').Recording} recording
 */

const REST_MS = 400;
/** Of keys, of pieces, and of the trace's bars. A key that is held down would add them for ever. */
const MOST_KEPT = 1500;

/** @type {Pick<Burst, 'keys' | 'pieces'> & { trace: ReturnType<typeof startTrace> } | undefined} */
let burst;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let restTimer;
let typed = '';
let matched = '';
let listed = { query: '', time: 0 };
/** @type {Span | undefined} */
let piece;
/** @type {Set<(burst: Burst) => void>} */
const listeners = new Set();

/** @template Item @param {Item[]} items @param {Item} item */
function keep(items, item) {
  if (items.push(item) > MOST_KEPT) items.shift();
}

function endAfterRest() {
  clearTimeout(restTimer);
  restTimer = setTimeout(() => {
    if (!burst) return;
    const { keys, pieces, trace } = burst;
    if (listed.query !== typed || keys.some(({ end }) => end === Infinity)) return endAfterRest();
    burst = undefined;
    const listWait = Math.max(listed.time - keys[keys.length - 1].start, 0);
    const result = { keys, pieces, listWait, recording: trace.stop() };
    for (const listener of [...listeners]) listener(result);
  }, REST_MS);
}

/**
 * @param {string} text What the box holds now.
 * @param {Event} event Its time counts where no key was pressed, as for dictation.
 */
export function noteInput(text, event) {
  // An empty box costs nothing in any version, so its figures would say nothing.
  if (text === '') return resetMeter();
  burst ??= { keys: [], pieces: [], trace: startTrace({ capacity: MOST_KEPT }) };
  const key = { start: takePress() ?? event.timeStamp, end: Infinity, text: nameOfKey(event) };
  keep(burst.keys, key);
  requestAnimationFrame(() => {
    key.end = performance.now();
  });
  typed = text;
  endAfterRest();
}

/** @param {string} query @param {() => void} work */
export function noteMatching(query, work) {
  matched = query;
  if (burst && !piece) {
    piece = { start: performance.now(), end: 0 };
    keep(burst.pieces, piece);
    // Microtasks run when the thread is given back.
    queueMicrotask(() => {
      piece = undefined;
    });
  }
  work();
  if (piece) piece.end = performance.now();
}

export function noteList() {
  listed = { query: matched, time: performance.now() };
}

/** Drops the burst that is under way. */
export function resetMeter() {
  clearTimeout(restTimer);
  burst?.trace.stop();
  burst = undefined;
  notePress(undefined);
}

/** @param {(burst: Burst) => void} listener @returns {() => void} Stops listening. */
export function onBurst(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
