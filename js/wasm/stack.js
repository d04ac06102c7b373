// Runs one call at a time in an instance, and answers its hook: go on, pause, trap or refuse.
import { queue } from '../queue/page.js';
import { reasonOf, onAbort as whenAborted } from '../tasks/signals.js';
import { yieldIfNeeded } from '../tasks/yield.js';
import { canPause, createHook, INTERRUPT, TRAP, TRY_TO_PAUSE } from './hook.js';

/**
 * @typedef {object} RunOptions
 * @property {import('../tasks/types.js').YieldOptions} turns How to ask for a turn.
 * @property {number} timeLimit
 * @property {(() => void) | undefined} [onAbort]
 */

/** Makes reading the clock cheap even in the tightest loop. The core picks less for slow passes. */
const LONGEST_COUNTDOWN = 16384;

/** For an export that is called directly, and so cannot pause. */
const IDLE_COUNTDOWN = 2 ** 30;

/** How long code may run on after `onAbort`. */
const GRACE_MS = 1000;

/** A refused pause costs an exception, so the next try waits for this, or for an import's return. */
const RETRY_MS = 1;

/** @type {RunOptions} */
const NO_CALL = { turns: {}, timeLimit: Infinity };

/** A stack that overflows is a trap too, but engines report it as they do in JavaScript. */
const isTrap = (/** @type {unknown} */ error) =>
  error instanceof WebAssembly.RuntimeError ||
  (error instanceof Error && /^(Maximum call stack|too much recursion)/.test(error.message));

/** @param {RunOptions} options */
function timeoutError({ turns, timeLimit }) {
  const error = new Error(`call: ${turns.name} has run for its timeLimit of ${timeLimit} ms`);
  return Object.assign(error, { name: 'TimeoutError' });
}

export class Stack {
  /** @param {WebAssembly.Instance} instance */
  constructor({ exports }) {
    this.state = /** @type {'idle' | 'running' | 'paused'} */ ('idle');
    this.options = NO_CALL;
    /** Why the latest call stops. */
    this.stop = /** @type {{ error: unknown } | undefined} */ (undefined);
    /** Set for good once a call may have left the memory half updated. */
    this.cutOff = /** @type {{ how: string, cause: unknown } | undefined} */ (undefined);
    /** The turn that has been asked for. A pause that the engine refuses leaves it for the next. */
    this.turn = /** @type {Promise<void> | undefined} */ (undefined);
    this.nextTry = 0;
    /** Of the time limit, or after a stop of the grace. */
    this.timeLeft = Infinity;
    this.countdown = 1;
    this.countingSince = 0;

    const hook = createHook({
      nextCountdown: (isAfterImport) => this.nextCountdown(isAfterImport),
      pause: () => this.pause(),
      afterPause: () => this.afterPause(),
    });
    /** Makes the module call the hook at its next check, and as each running import returns. */
    this.interrupt = () => /** @type {Function} */ (exports[INTERRUPT])(hook);
  }

  /**
   * @param {Function} start An export, which with JSPI gives a promise.
   * @param {unknown[]} args
   * @param {RunOptions} options
   */
  async run(start, args, options) {
    this.options = options;
    this.stop = undefined;
    this.timeLeft = options.timeLimit;
    this.nextTry = 0;
    this.startCounting();
    this.interrupt();
    // An import may abort its own call, which the job learns only when the code pauses or ends.
    const { signal } = options.turns;
    const stopListening = signal && whenAborted(signal, this.interrupt);
    try {
      const result = canPause() ? await start(...args) : start(...args);
      if (!this.stop) return result;
    } catch (error) {
      if (isTrap(error)) this.cutOffWith('trapped', error);
      if (!this.stop) throw error;
    } finally {
      stopListening?.();
      this.state = 'idle';
      this.options = NO_CALL;
      this.turn = undefined;
    }
    throw /** @type {{ error: unknown }} */ (this.stop).error;
  }

  /** Stops the code unless it has ended: by `onAbort`, or else by a trap. @param {unknown} error */
  stopWith(error) {
    if (this.state === 'idle' || this.stop) return;
    this.stop = { error };
    const { state } = this;
    const { onAbort, turns } = this.options;
    if (!onAbort) return this.cutOffWith('was aborted', error);

    this.timeLeft = GRACE_MS;
    turns.signal = null;
    // The code stands at any place, so `onAbort` may no more call exports than others in a pause.
    this.state = 'paused';
    this.interrupt();
    try {
      onAbort();
    } catch (failure) {
      this.stop = { error: failure };
      this.cutOffWith('was aborted', failure);
    }
    this.state = state;
  }

  /**
   * Makes the running code trap at its next check, and refuses all later calls.
   * @param {string} how
   * @param {unknown} cause
   */
  cutOffWith(how, cause) {
    this.cutOff ??= { how, cause };
    this.interrupt();
  }

  /** @param {string} caller */
  throwIfCutOff(caller) {
    if (!this.cutOff) return;
    const { how, cause } = this.cutOff;
    throw new Error(
      `${caller}: an earlier call ${how}, so the instance's memory may be half updated; ` +
        'instantiate(module, imports) gives a fresh instance',
      { cause },
    );
  }

  /** The hook has been called at a function's entry, so a refusal leaves all as it was. */
  admitDirectCall() {
    this.throwIfCutOff('An export was called directly');
    if (this.state === 'idle') return IDLE_COUNTDOWN;
    throw new Error(
      `An export was called directly while the call of ${this.options.turns.name} is paused, ` +
        "which could corrupt the instance's memory; await that call first",
    );
  }

  startCounting() {
    this.state = 'running';
    this.countdown = 1;
    this.countingSince = queue.now();
  }

  /** @param {number} isAfterImport */
  nextCountdown(isAfterImport) {
    if (this.state !== 'running') return this.admitDirectCall();
    const time = queue.now();
    const elapsed = time - this.countingSince;
    this.countingSince = time;
    this.timeLeft -= elapsed;

    const { signal, maxBatch = LONGEST_COUNTDOWN } = this.options.turns;
    if (signal?.aborted) this.stopWith(reasonOf(signal));
    if (this.timeLeft <= 0) {
      if (this.stop) this.cutOffWith('did not return after onAbort', this.stop.error);
      else this.stopWith(timeoutError(this.options));
    }
    if (this.cutOff) return TRAP;

    this.countdown = queue.batchSize(this.countdown, maxBatch, elapsed);
    const mayTry = isAfterImport || time >= this.nextTry;
    return mayTry && queue.shouldYield(time) && canPause() ? TRY_TO_PAUSE : this.countdown;
  }

  /** The engine must wait for the very promise of `yieldIfNeeded`, so that the code has the turn. */
  pause() {
    this.state = 'paused';
    if (this.turn) return this.turn;
    const turn = yieldIfNeeded(this.options.turns);
    const clearTurn = () => {
      if (this.turn === turn) this.turn = undefined;
    };
    turn.then(clearTurn, (error) => {
      if (this.turn === turn) this.stopWith(error);
      clearTurn();
    });
    this.turn = turn;
    return turn;
  }

  afterPause() {
    // An engine may refuse before or after it has called `pause`.
    const wasRefused = this.state === 'running' || this.turn !== undefined;
    if (wasRefused) {
      this.state = 'running';
      this.nextTry = queue.now() + RETRY_MS;
      this.interrupt();
      return this.countdown;
    }
    if (this.cutOff) return TRAP;
    this.nextTry = 0;
    this.startCounting();
    return this.countdown;
  }
}
