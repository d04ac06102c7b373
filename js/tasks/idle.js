import { SW_PRIORITY_IMMEDIATE } from '#constants';
import { observe } from '../queue/observers.js';
import { queue } from '../queue/page.js';
import { backgroundWaits } from './background.js';

const { pending } = queue;

/** Shared, or the callers would wait for each other's task. @type {Promise<void> | undefined} */
let waiting;

/** @returns {Promise<void>} */
function emptied() {
  return new Promise((resolve) => {
    const stop = observe(queue, { sliceEnded: check, cancelled: check });
    function check() {
      if (pending() > 0) return;
      stop();
      resolve();
    }
  });
}

/**
 * Microtasks may be about to schedule more: React's do, and so does `await run(a); run(b)`. A task
 * that comes first in the next slice sees what they left.
 * @returns {Promise<boolean>}
 */
function staysEmpty() {
  return new Promise((resolve) => {
    queue.api.unstable_scheduleCallback(SW_PRIORITY_IMMEDIATE, () => {
      const empty = pending() === 1 && backgroundWaits.size === 0;
      // At once, since whoever asks from now on may have scheduled more.
      if (empty) waiting = undefined;
      resolve(empty);
    });
  });
}

async function waitUntilIdle() {
  do {
    if (backgroundWaits.size > 0)
      await Promise.all(Array.from(backgroundWaits, (wait) => wait.ended));
    while (pending() > 0) await emptied();
  } while (!(await staysEmpty()));
}

/**
 * Resolves when no task is ready, delayed or running, whoever scheduled it.
 * @returns {Promise<void>}
 */
export function whenIdle() {
  waiting ??= waitUntilIdle().catch((error) => {
    waiting = undefined;
    throw error;
  });
  return waiting;
}
