// Timed runs share one thread, so the page allows one at a time.
import { useState, useSyncExternalStore } from 'react';
import { unstable_IdlePriority, unstable_scheduleCallback } from 'slicewise';

/** Long enough for the pressed button to be painted before a run takes the thread. */
const SETTLE_MS = 40;

let busy = false;
/** @type {Set<() => void>} */
const listeners = new Set();

/** @param {boolean} value */
function setBusy(value) {
  busy = value;
  for (const listener of listeners) listener();
}

/** @param {() => void} listener */
function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Whether a run is under way, anywhere on the page. */
export const useBusy = () => useSyncExternalStore(subscribe, () => busy);

/**
 * Waits, then lets React's tasks go first. It resolves in a slice rather than in a timer, which
 * would count towards the nesting of the timers that follow.
 * @param {number} [delay]
 * @returns {Promise<void>}
 */
export function settle(delay = SETTLE_MS) {
  return new Promise((resolve) => {
    unstable_scheduleCallback(unstable_IdlePriority, () => resolve(), { delay });
  });
}

/**
 * @template Result
 * @typedef {object} Outcome
 * @property {Result} [result] Of the last run; it stays while the next one runs.
 * @property {string} [error]
 * @property {boolean} [hidden] Whether the tab was hidden at any time during that run.
 */

/**
 * @template Result
 * @param {() => Result | Promise<Result>} measure
 * @returns {Promise<Outcome<Result>>}
 */
async function watch(measure) {
  let hidden = document.hidden;
  const noteHidden = () => {
    hidden = true;
  };
  document.addEventListener('visibilitychange', noteHidden);
  try {
    await settle();
    const result = await measure();
    return { result, hidden };
  } catch (error) {
    return { error: error instanceof Error ? error.message : `${error}` };
  } finally {
    document.removeEventListener('visibilitychange', noteHidden);
  }
}

/**
 * `start(...args)` calls `measure` with those arguments, and keeps its result. While any run is
 * under way it does nothing.
 * @template {unknown[]} Args
 * @template Result
 * @param {(...args: Args) => Result | Promise<Result>} measure
 */
export function useRun(measure) {
  const [outcome, setOutcome] = useState(/** @type {Outcome<Result>} */ ({}));
  const [running, setRunning] = useState(false);

  /** @param {Args} args */
  async function start(...args) {
    if (busy) return;
    setBusy(true);
    setRunning(true);
    setOutcome(await watch(() => measure(...args)));
    setRunning(false);
    // After the result is rendered, so that nothing of this run is left for the next one.
    await settle(0);
    setBusy(false);
  }
  return { ...outcome, running, start };
}
