// The browser's turn for background work, which comes when the page has no other task.

/**
 * @typedef {object} BrowserScheduler
 * @property {(run: () => void, options: { priority: string, delay: number, signal: AbortSignal }) => unknown} postTask
 */

/** @type {() => BrowserScheduler | undefined} */
let browser = () => /** @type {any} */ (globalThis).scheduler;

/** Ignores later changes to the global: one that leads to jobs would make them wait for themselves. */
export function keepBrowserScheduler() {
  const scheduler = browser();
  const postTask = scheduler?.postTask?.bind?.(scheduler);
  browser = () => postTask && { postTask };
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
