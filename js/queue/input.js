// Tells the core of the user's input, while long work is ready.
import { hasFakeTimers, onInput } from './page-events.js';

/** Async code leaves the queue for a moment after each slice, and the listeners stay meanwhile. */
const CHECK_MS = 100;

/**
 * @param {import('./core.js').Core} core
 * @param {import('./types.js').Host} host
 * @returns {() => void} Starts to listen, if long work is ready.
 */
export function watchInput(core, { now, setTimer }) {
  /** @type {(() => void) | undefined} */
  let stopListening;

  function check() {
    if (core.hasLongWork()) {
      setTimer(check, CHECK_MS);
    } else {
      stopListening?.();
      stopListening = undefined;
    }
  }

  return () => {
    if (stopListening || !core.hasLongWork() || hasFakeTimers()) return;
    stopListening = onInput((isScroll) => core.inputCame(isScroll, now()));
    check();
  };
}
