// Tells the core of the user's input, for as long as the core wants to know.
import { hasFakeTimers, onInput } from './page-events.js';

/** Async code leaves the queue for a moment after each slice, and the listeners stay meanwhile. */
const CHECK_MS = 100;

/**
 * @param {import('./core.js').Core} core
 * @param {import('./types.js').Host} host
 * @returns {() => void} Starts to listen, if the core wants that.
 */
export function watchInput(core, { now, setTimer }) {
  /** @type {(() => void) | undefined} */
  let stopListening;

  function check() {
    if (core.wantsInput()) {
      setTimer(check, CHECK_MS);
    } else {
      stopListening?.();
      stopListening = undefined;
    }
  }

  return () => {
    if (stopListening || !core.wantsInput() || hasFakeTimers()) return;
    stopListening = onInput((isScroll) => core.inputCame(isScroll, now()));
    check();
  };
}
