// Timed runs share one thread, so the page allows one at a time.
import { useRef, useState, useSyncExternalStore } from 'react';
import { unstable_IdlePriority, unstable_scheduleCallback } from 'slicewise';
import { expectResult } from './reveal.js';

/** Long enough for the pressed button to be painted before a run takes the thread. */
const SETTLE_MS = 40;

/**
 * @typedef {object} ActiveRun
 * @property {string} label The name of its experiment.
 * @property {boolean} blocks Whether it holds the thread, so that nothing can stop it.
 * @property {() => void} stop
 * @property {Element | null} starter What had the focus when the run began.
 * @property {{ current: HTMLProgressElement | null }} meter Set directly, since a render for each
 *   step would disturb what is being timed.
 */

/**
 * What a measurement is given. After an abort it should cancel its work, and then settle.
 * @typedef {{ signal: AbortSignal, onProgress: (done: number, total?: number) => void }} RunControl
 */

/** @type {ActiveRun | null} */
let active = null;
/** @type {Set<() => void>} */
const listeners = new Set();

/** @param {ActiveRun | null} run */
function setActive(run) {
  active = run;
  for (const listener of listeners) listener();
}

/** @param {() => void} listener */
function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The run that is under way, anywhere on the page. */
export const useActiveRun = () => useSyncExternalStore(subscribe, () => active);

export const useBusy = () => useActiveRun() !== null;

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
 * How the last run ended. It is empty while the next one runs.
 * @template Result
 * @typedef {object} Outcome
 * @property {Result} [result]
 * @property {string} [error]
 * @property {boolean} [stopped]
 * @property {boolean} [hidden] Whether the tab was hidden at any time during the run.
 */

/**
 * @template Result
 * @param {() => Result | Promise<Result>} measure
 * @param {AbortController} stopper
 * @returns {Promise<Outcome<Result>>}
 */
async function watch(measure, stopper) {
  let hidden = document.hidden;
  const noteHidden = () => {
    hidden = true;
  };
  const stopOnEscape = (/** @type {KeyboardEvent} */ { key }) =>
    key === 'Escape' && stopper.abort();
  document.addEventListener('visibilitychange', noteHidden);
  document.addEventListener('keydown', stopOnEscape);
  try {
    await settle();
    stopper.signal.throwIfAborted();
    const result = await measure();
    stopper.signal.throwIfAborted();
    return { result, hidden };
  } catch (error) {
    if (stopper.signal.aborted) return { stopped: true };
    return { error: error instanceof Error ? error.message : `${error}` };
  } finally {
    document.removeEventListener('visibilitychange', noteHidden);
    document.removeEventListener('keydown', stopOnEscape);
  }
}

/**
 * `own`, `input` and `height` are there only during the run.
 * @template Result, Input
 * @typedef {Outcome<Result> & {
 *   own?: ActiveRun,
 *   input?: Input,
 *   height?: number | undefined,
 *   preset?: unknown,
 * }} RunState
 */

/**
 * `start(input)` calls `measure` with that input, and keeps its result. While any run is under way
 * it does nothing. Give the whole returned object to the `Experiment`.
 * @template Result
 * @template [Input=void]
 * @param {(input: Input, control: RunControl) => Result | Promise<Result>} measure
 * @param {unknown} [preset] What the figure shows now. A run's result and notices are given only
 *   under the preset that the run began with.
 */
export function useRun(measure, preset) {
  const frame = useRef(/** @type {HTMLFormElement | null} */ (null));
  const [state, setState] = useState(/** @type {RunState<Result, Input>} */ ({}));

  /** @param {Input} input @param {{ blocks?: boolean }} [options] */
  async function start(input, { blocks = false } = {}) {
    if (active) return;
    const stopper = new AbortController();
    /** @type {ActiveRun} */
    const own = {
      label: frame.current?.getAttribute('aria-label') ?? 'An experiment',
      blocks,
      stop: () => stopper.abort(),
      starter: document.activeElement,
      meter: { current: null },
    };
    /** @type {RunControl} */
    const control = {
      signal: stopper.signal,
      onProgress(done, total) {
        if (own.meter.current && total) own.meter.current.value = done / total;
      },
    };
    setActive(own);
    setState({ own, input, height: frame.current?.getBoundingClientRect().height });
    let reveal = /** @type {(() => void) | null} */ (null);
    function begin() {
      // By now the old results are gone.
      reveal = frame.current && expectResult(frame.current);
      return measure(input, control);
    }
    setState({ ...(await watch(begin, stopper)), preset });
    // After the result is rendered, so that nothing of this run is left for the next one.
    await settle(0);
    setActive(null);
    reveal?.();
  }

  return {
    ...(state.own || state.preset === preset ? state : {}),
    frame,
    running: Boolean(state.own),
    start,
    stop: () => state.own?.stop(),
    /** Forgets how the last run ended. */
    clear: () => setState((now) => (now.own ? now : {})),
  };
}

/** @typedef {Partial<Omit<ReturnType<typeof useRun>, 'start'>>} Run */
