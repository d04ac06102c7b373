// Records what one key sets off, until its letter is on the screen and its list is done.
import { useSyncExternalStore } from 'react';
import { startTrace } from 'slicewise/trace';
import { takePress } from '../shared/key-press.js';

/** @typedef {'typed' | 'painted' | 'listed' | 'done'} Milestone */

/**
 * @typedef {object} Keystroke
 * @property {string} letter
 * @property {number} pressed When the key went down, which may be long before its handler began.
 * @property {Record<Milestone, number>} times The commit of the box, the start of the next frame,
 *   the commit of the list, and the list's effect.
 * @property {import('slicewise/trace').Recording} recording
 */

/** @typedef {{ text: string, note: (milestone: Milestone) => void }} Key */

/** @type {ReturnType<typeof startTrace> | undefined} */
let running;

/**
 * A key that follows too soon takes the recording over, and this one then reports nothing.
 * @param {import('react').ChangeEvent<HTMLInputElement>} event
 * @param {(keystroke: Keystroke) => void} report
 * @returns {Key}
 */
export function recordKey({ target, nativeEvent }, report) {
  const pressed = takePress() ?? performance.now();
  running?.stop();
  const trace = startTrace();
  running = trace;
  const letter = /** @type {InputEvent} */ (nativeEvent).data?.trim() ?? '';
  const times = { typed: 0, painted: 0, listed: 0, done: 0 };

  function finish() {
    if (running !== trace) return;
    running = undefined;
    report({ letter, pressed, times, recording: trace.stop() });
  }

  /** @param {Milestone} milestone */
  function note(milestone) {
    times[milestone] = performance.now();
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
