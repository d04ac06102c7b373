// The browser's turn for background work, which comes when the page has no other task.

/**
 * @typedef {object} BrowserScheduler
 * @property {(run: () => void, options: { priority: string, delay: number, signal: AbortSignal }) => unknown} postTask
 */

/** Under this key, a `scheduler` that runs on jobs holds the browser's own, if there is one. */
const REPLACED = Symbol.for('slicewise.replaced');

/** @returns {BrowserScheduler | undefined} */
function browser() {
  const { scheduler } = /** @type {any} */ (globalThis);
  return REPLACED in Object(scheduler) ? scheduler[REPLACED] : scheduler;
}

/** Keeps jobs from waiting for themselves once this is the global. @param {object} scheduler */
export function markAsReplacement(scheduler) {
  Object.defineProperty(scheduler, REPLACED, { value: browser() });
}

/** One for each job that waits for such a turn. @type {Set<Promise<void>>} */
export const backgroundWaits = new Set();

export const hasBackgroundTurns = () => typeof browser()?.postTask === 'function';

/**
 * @param {() => void} onTurn
 * @param {number} delay
 * @returns {() => void} Stops waiting.
 */
export function waitForBackgroundTurn(onTurn, delay) {
  let resolveWait = () => {};
  /** @type {Promise<void>} */
  const wait = new Promise((resolve) => {
    resolveWait = resolve;
  });
  const controller = new AbortController();
  function endWait() {
    resolveWait();
    return backgroundWaits.delete(wait);
  }
  const task = browser()?.postTask(() => endWait() && onTurn(), {
    priority: 'background',
    delay: Math.min(delay, Number.MAX_SAFE_INTEGER),
    signal: controller.signal,
  });
  backgroundWaits.add(wait);
  return () => {
    if (!endWait()) return;
    Promise.resolve(task).catch(() => {});
    controller.abort();
  };
}
