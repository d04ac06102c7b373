// The yield for async functions. Code after an `await` runs in a microtask, so after the slice that
// woke it. That slice ends at once, and the code has the rest of its time.
import * as C from '#constants';
import { queue } from '../queue/page.js';
import { inMicrotask } from '../shared/microtask.js';
import { readOptions } from './options.js';
import { Place } from './place.js';
import { urgencyOf } from './priorities.js';
import { mayResume, resolveAsJob, running } from './resuming.js';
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
  const inherited = caller?.inherited;
  if (urgency || (signal && 'priority' in signal)) {
    return { id, name, urgency, leader: signal, inherited };
  }
  // Unless `runWithPriority` has set another priority since.
  if (caller && running.level === current.priority) {
    return { id, name, urgency: caller.urgency, leader: caller.leader, inherited };
  }
  return { id, name, urgency: urgencyOf(current.priority), leader: undefined, inherited };
}

/**
 * @param {number} kind
 * @param {Identity} identity
 * @param {() => AbortSignal[]} signals Those that can still end the wait.
 * @param {() => void} settle
 * @param {(error: unknown) => void} reject
 */
function waitForTurn(kind, identity, signals, settle, reject) {
  function leave() {
    for (const stop of stopListening) stop();
    place.leave();
  }
  function takeTurn() {
    leave();
    settle();
    return C.SW_ENDING_WAIT;
  }
  /** @param {unknown} error */
  function refused(error) {
    leave();
    reject(error);
  }
  const place = new Place(identity, { takeTurn, refused });
  place.record.onlyWakes = true;
  const stopListening = signals().map((signal) =>
    onAbort(signal, () => signals().includes(signal) && takeTurn()),
  );
  place.enqueue(kind);
}

/**
 * Await this in a long async function. While the slice has time the function goes on in a
 * microtask; otherwise it lets the host in and waits for its turn. Either way it goes on at
 * `priority`. It rejects once its own signal or the calling job's has been aborted.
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
    const inherited = options?.signal === null ? undefined : identity.inherited;
    const signals = () => [signal, inherited?.signal].filter((each) => each !== undefined);
    function settle() {
      const aborted = signal?.aborted ? signal : inherited?.signal;
      // Code that catches the reason is still the job's, so that its next yield throws too.
      resolveAsJob(identity, aborted?.aborted ? () => reject(reasonOf(aborted)) : resolve);
    }
    function ask() {
      const time = now();
      // An inherited abort waits for time as any yield does, or a loop that catches it would spin.
      if (signal?.aborted || mayResume(identity, time)) settle();
      else waitForTurn(queue.kindToQueue(time), identity, signals, settle, reject);
    }
    // Time that is left now may be gone when the caller's microtask comes, so it counts only then.
    if (!running.identity && queue.shouldYield(now())) ask();
    else inMicrotask(ask);
  });
}
