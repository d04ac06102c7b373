// The yield for async functions. Code after an `await` runs in a microtask, so after the slice that
// woke it. That slice ends at once, and the code has the rest of its time.
import * as C from '#constants';
import { queue } from '../queue/page.js';
import { readOptions } from './options.js';
import { Place } from './place.js';
import { urgencyOf } from './priorities.js';
import { inMicrotask, mayResume, resolveAsJob, running } from './resuming.js';
import { onAbort, reasonOf } from './signals.js';

const { current, now } = queue;

/** @import { CheckedOptions } from './options.js' */
/** @import { Identity } from './place.js' */

/** The last two are ignored. With them, the context of `useTask` and a job's options fit. */
const OPTIONS = ['priority', 'signal', 'name', 'maxBatch', 'onProgress'];
const NO_OPTIONS = readOptions('yieldIfNeeded', {}, OPTIONS);

/**
 * What the options leave open is taken from the job whose code is calling.
 * @param {CheckedOptions} options
 * @returns {Identity}
 */
function identityFor({ urgency, signal, name: givenName }) {
  const caller = running.identity;
  const name = givenName ?? caller?.name ?? 'yieldIfNeeded';
  const id = caller?.name === name ? caller.id : 0;
  if (urgency || (signal && 'priority' in signal)) return { id, name, urgency, leader: signal };
  // Unless `runWithPriority` has set another priority since.
  if (caller && running.level === current.priority) {
    return { id, name, urgency: caller.urgency, leader: caller.leader };
  }
  return { id, name, urgency: urgencyOf(current.priority), leader: undefined };
}

/**
 * @param {number} kind
 * @param {Identity} identity
 * @param {AbortSignal | undefined} signal
 * @param {() => void} resolve
 * @param {(error: unknown) => void} reject
 */
function waitForTurn(kind, identity, signal, resolve, reject) {
  function leave() {
    stopListening?.();
    place.leave();
  }
  /** @param {unknown} error */
  function fail(error) {
    leave();
    reject(error);
  }
  function takeTurn() {
    // Another listener can keep the abort event from us.
    if (signal?.aborted) {
      fail(reasonOf(signal));
    } else {
      leave();
      resolveAsJob(identity, resolve);
    }
    return C.SW_ENDING_WAIT;
  }
  const place = new Place(identity, { takeTurn, refused: fail });
  Object.assign(place.record, { onlyWakes: true });
  const stopListening = signal && onAbort(signal, () => fail(reasonOf(signal)));
  place.enqueue(kind);
}

/**
 * Await this in a long async function. While the slice has time the function goes on in a
 * microtask; otherwise it lets the host in and waits for its turn. Either way it goes on at
 * `priority`.
 * @param {import('./types.js').YieldOptions} [options]
 * @returns {Promise<void>}
 */
export function yieldIfNeeded(options) {
  // Not an async function: the caller must await the very promise that `resolveAsJob` resolves.
  return new Promise((resolve, reject) => {
    const checked =
      options === undefined ? NO_OPTIONS : readOptions('yieldIfNeeded', options, OPTIONS);
    const { signal } = checked;
    const identity = identityFor(checked);
    function ask() {
      if (signal?.aborted) return reject(reasonOf(signal));
      const time = now();
      if (mayResume(identity, time)) resolveAsJob(identity, resolve);
      else waitForTurn(queue.kindToQueue(time), identity, signal, resolve, reject);
    }
    // Time that is left now may be gone when the caller's microtask comes, so it counts only then.
    if (!running.identity && queue.shouldYield(now())) ask();
    else inMicrotask(ask);
  });
}
