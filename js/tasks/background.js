// The browser's turn for background work, which comes when the page has no other task.

/**
 * @typedef {object} BrowserScheduler
 * @property {(run: () => void, options: { priority: string, delay: number }) => unknown} postTask
 */

const browser = () => /** @type {{ scheduler?: BrowserScheduler }} */ (globalThis).scheduler;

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
  function stop() {
    resolveWait();
    return backgroundWaits.delete(wait);
  }
  const options = { priority: 'background', delay: Math.min(delay, Number.MAX_SAFE_INTEGER) };
  browser()?.postTask(() => stop() && onTurn(), options);
  backgroundWaits.add(wait);
  return stop;
}
