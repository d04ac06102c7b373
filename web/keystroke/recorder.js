// Records what one key sets off, until its letter is on the screen and its list is done.
import { useSyncExternalStore } from 'react';
import { startTrace } from 'slicewise/trace';
import { nameOfKey, takePress } from '../shared/key-press.js';

/** @import { Recording } from 'slicewise/trace' */
/** @typedef {'typed' | 'painted' | 'listed' | 'done'} Milestone */

/**
 * @typedef {object} Keystroke
 * @property {string} letter
 * @property {number} pressed When the key went down, which may be long before its handler began.
 * @property {number} began When its handler began.
 * @property {Record<Milestone, number>} times The commit of the box, the start of the next frame,
 *   the commit of the list, and the list's effect.
 * @property {Recording} recording Its runs have the names that the section's legend explains.
 */

/** @typedef {{ text: string, note: (milestone: Milestone) => void }} Key */

/** @type {ReturnType<typeof startTrace> | undefined} */
let running;

/**
 * For each key since the last report, the time from its handler until its root had decided. A task
 * that was scheduled in such a span is that key's.
 * @type {{ start: number, end: number }[]}
 */
const keySpans = [];

/**
 * React gives all its root tasks one name, and the tasks of its effects none.
 * @param {Recording} recording
 * @param {number} listed
 * @returns {Recording}
 */
function withLegendNames(recording, listed) {
  const listTask = recording.runs.findLast(({ start }) => start < listed)?.id;
  /** @param {import('slicewise/trace').RecordedRun} run */
  function nameOf({ id, name, readyAt }) {
    if (id === listTask) return 'list';
    if (name === 'anonymous') return 'effects';
    return keySpans.some(({ start, end }) => start <= readyAt && readyAt <= end)
      ? 'spare'
      : 'other';
  }
  return { ...recording, runs: recording.runs.map((run) => ({ ...run, name: nameOf(run) })) };
}

/**
 * A key that follows too soon takes the recording over, and this one then reports nothing.
 * @param {import('react').ChangeEvent<HTMLInputElement>} event
 * @param {(keystroke: Keystroke) => void} report
 * @returns {Key}
 */
export function recordKey({ target, nativeEvent }, report) {
  const began = performance.now();
  const pressed = takePress() ?? began;
  running?.stop();
  const trace = startTrace();
  running = trace;
  const times = { typed: 0, painted: 0, listed: 0, done: 0 };

  function finish() {
    if (running !== trace) return;
    running = undefined;
    const recording = withLegendNames(trace.stop(), times.listed);
    keySpans.length = 0;
    report({ letter: nameOfKey(nativeEvent), pressed, began, times, recording });
  }

  const noteDecision = () => keySpans.push({ start: began, end: performance.now() });

  /** @param {Milestone} milestone */
  function note(milestone) {
    times[milestone] = performance.now();
    // The root decides in a microtask, which React has queued by now.
    if (milestone === 'typed') queueMicrotask(noteDecision);
    // A microtask runs once the slice has ended.
    if (Object.values(times).every(Boolean)) queueMicrotask(finish);
  }

  requestAnimationFrame(() => note('painted'));
  return { text: target.value, note };
}

/** @type {Keystroke | undefined} */
let kept;
const changes = new EventTarget();

/** Hands a key from either search box to the closing figure. @param {Keystroke} keystroke */
export function keep(keystroke) {
  kept = keystroke;
  changes.dispatchEvent(new Event('change'));
}

/** @param {() => void} listener */
function subscribe(listener) {
  changes.addEventListener('change', listener);
  return () => changes.removeEventListener('change', listener);
}

export const useKeptKeystroke = () => useSyncExternalStore(subscribe, () => kept);
