// The browser's turn for background work, which comes when the page has no other task.
import { beforeLastSlice, queue } from '../queue/page.js';
import { onPageReturn } from '../queue/page-events.js';

const { now } = queue;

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

/**
 * @typedef {object} Wait
 * @property {number} start The earliest time for the turn.
 * @property {() => void} onTurn
 * @property {() => void} post Asks the browser for the turn.
 * @property {Promise<void>} ended
 */

/** One for each job that waits for such a turn. @type {Set<Wait>} */
export const backgroundWaits = new Set();

onPageReturn(() => backgroundWaits.forEach((wait) => void wait.post()));

// No background turn will come, and these jobs are as ready as those on the queue.
beforeLastSlice.push(() => {
  for (const wait of Array.from(backgroundWaits)) if (wait.start <= now()) wait.onTurn();
});

export const hasBackgroundTurns = () => typeof browser()?.postTask === 'function';

/**
 * @param {() => void} onTurn Must stop the wait.
 * @param {number} start
 * @returns {() => void} Stops waiting.
 */
export function waitForBackgroundTurn(onTurn, start) {
  const controller = new AbortController();
  function post() {
    const task = browser()?.postTask(() => backgroundWaits.delete(wait) && onTurn(), {
      priority: 'background',
      delay: Math.min(Math.max(0, start - now()), Number.MAX_SAFE_INTEGER),
      signal: controller.signal,
    });
    Promise.resolve(task).catch(() => {});
  }
  let resolveEnded = () => {};
  /** @type {Wait} */
  const wait = { start, onTurn, post, ended: new Promise((resolve) => (resolveEnded = resolve)) };
  post();
  backgroundWaits.add(wait);
  return () => {
    resolveEnded();
    // A turn that has come leaves nothing to abort.
    if (backgroundWaits.delete(wait)) controller.abort();
  };
}
