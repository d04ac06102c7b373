// The yield for async functions. Code after an `await` runs in a microtask, so after the slice that
// woke it. That slice ends at once, and the code has the rest of its time.
import { SW_PRIORITY_NORMAL } from '#constants';
import { queue } from '../queue/page.js';
import { onAbort } from './abort.js';
import { endSlice } from './job.js';
import { readOptions } from './options.js';

const { api, current } = queue;
const OPTIONS = ['priority', 'signal'];
const resolved = Promise.resolve();

/**
 * Microtasks run in order, so these two enclose exactly the code that awaits the promise.
 * @param {number} priority
 * @param {() => void} resolve
 */
function resumeAt(priority, resolve) {
  let outer = current.priority;
  resolved.then(() => {
    outer = current.priority;
    current.priority = priority;
  });
  resolve();
  resolved.then(() => {
    current.priority = outer;
  });
}

/**
 * @param {number} priority
 * @returns {Promise<void>}
 */
function stayInSlice(priority) {
  // Outside any task the current priority is Normal already.
  if (priority === SW_PRIORITY_NORMAL) return resolved;
  return new Promise((resolve) => resolved.then(() => resumeAt(priority, resolve)));
}

/**
 * @param {number} priority
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<void>}
 */
function waitForTurn(priority, signal) {
  return new Promise((resolve, reject) => {
    let stopListening = () => {};
    const task = api.unstable_scheduleCallback(priority, () => {
      stopListening();
      // Another listener can keep the abort event from us.
      if (signal?.aborted) reject(signal.reason);
      else resumeAt(priority, resolve);
      return endSlice;
    });
    stopListening = onAbort(signal, () => {
      stopListening();
      api.unstable_cancelCallback(task);
      reject(signal?.reason);
    });
  });
}

/**
 * Await this in a long async function. While the slice has time the function goes straight on;
 * otherwise it lets the host in and waits for its turn. Either way it goes on at `priority`.
 * @param {import('./types.js').YieldOptions} [options]
 * @returns {Promise<void>}
 */
export function yieldIfNeeded(options) {
  // Not an async function: the caller must await the very promise that `resumeAt` resolves.
  try {
    const { priority = current.priority, signal } = readOptions('yieldIfNeeded', options, OPTIONS);
    if (signal?.aborted) throw signal.reason;
    return api.unstable_shouldYield() ? waitForTurn(priority, signal) : stayInSlice(priority);
  } catch (error) {
    return Promise.reject(error);
  }
}
