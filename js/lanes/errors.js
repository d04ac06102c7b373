// Keeps what a root's callbacks throw, and hands it to `onError` when that is safe.
import * as C from '#constants';

/** @import { LanesHost, RootRecord } from './records.js' */

/**
 * Whom an error is for, and how many calls of `onError` in a row led to it.
 * @typedef {Pick<RootRecord, 'onError' | 'retries'>} Origin
 */

/** @typedef {ReturnType<typeof createErrors>} Errors */

/** How many microtasks may call `onError` before the host must get a turn. */
const ROUNDS_PER_TURN = 100;

/** @param {LanesHost} host */
export function createErrors({ scheduler, queueMicrotask }) {
  /** @type {(Origin & { error: unknown })[]} */
  const waiting = [];
  let retries = 0;
  let rounds = 0;
  let inRound = false;

  /** @param {unknown} error */
  function throwUncaught(error) {
    queueMicrotask(() => {
      throw error;
    });
  }

  /** @type {(origin: Origin, error: unknown) => void} */
  function report({ onError, retries }, error) {
    waiting.push({ onError, retries, error });
  }

  function afterHostTurn() {
    rounds = 0;
    deliver();
  }

  /**
   * A handler that retries after an `await` cannot be told from any other caller, so no limit
   * applies. Its errors are delayed instead, before its microtasks can freeze the page.
   */
  function mayDeliver() {
    if (inRound) return true;
    if (rounds === ROUNDS_PER_TURN) return false;
    try {
      if (rounds === 0)
        scheduler.unstable_scheduleCallback(C.SW_PRIORITY_USER_BLOCKING, afterHostTurn);
      rounds++;
      queueMicrotask(() => {
        inRound = false;
      });
      inRound = true;
    } catch {
      // The host refuses work, which may be the very error that is waiting. It must get through.
    }
    return true;
  }

  /** Never called in a render, so that a handler is free to update or free its root. */
  function deliver() {
    if (waiting.length === 0 || !mayDeliver()) return;
    const outer = retries;
    for (const { onError = throwUncaught, error, retries: earlier } of waiting.splice(0)) {
      retries = earlier + 1;
      try {
        onError(error);
      } catch (handlerError) {
        throwUncaught(handlerError);
      } finally {
        retries = outer;
      }
    }
  }

  return {
    report,
    deliver,
    throwUncaught,
    /** How many calls of `onError` in a row have led to the code that runs now. */
    retries: () => retries,
  };
}
