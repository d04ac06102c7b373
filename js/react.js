// `slicewise/react`: a job's result as React state.
import {
  useEffect,
  useInsertionEffect,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react';
import { createRequestStore } from './react/request-store.js';
import { useRunawayError } from './react/runaway.js';
import { useRuns } from './react/runs.js';
import { ARRAY, check, checkFunction } from './shared/arguments.js';
import { inMicrotask } from './shared/microtask.js';
import { readFinish } from './tasks/latest.js';

/** @typedef {import('./tasks/types.js').LatestOptions} LatestOptions */

/**
 * What the work is given. It fits as the options of any job of `slicewise/tasks`.
 * @typedef {object} TaskContext
 * @property {AbortSignal} signal Aborted on unmount, by `cancel`, and without `finish` by the next run.
 * @property {(done: number, total?: number) => void} onProgress Sets `progress`.
 */

/**
 * @template T
 * @typedef {object} TaskState
 * @property {T | undefined} value The result of the latest run that succeeded.
 * @property {boolean} pending Whether the run for the current deps, or the last start, has yet to end.
 * @property {number | undefined} progress Of that run, from 0 to 1; undefined while unknown. It
 *   causes renders only once it has been read.
 * @property {Error | undefined} error What that run failed with, which is assumed to be an Error.
 */

/**
 * Both functions keep their identity.
 * @template {unknown[]} Args
 * @template T
 * @typedef {object} JobControls
 * @property {(...args: Args) => Promise<T | undefined>} start Aborts the run before, and calls the
 *   work at once. Resolves to its result, or to undefined after a cancel or an error.
 * @property {() => void} cancel Aborts the run, which gives no error.
 */

/**
 * Runs `work` after the first render, and again whenever `deps` change. Nothing runs on a server.
 * @template T
 * @param {(context: TaskContext) => T} work Returns a promise, a generator to run, or a value.
 * @param {readonly unknown[]} deps As for `useEffect`.
 * @param {LatestOptions} [options]
 * @returns {TaskState<import('./tasks/types.js').Result<T>>}
 */
export function useTask(work, deps, options) {
  checkFunction('useTask', 'work', work);
  check('useTask', 'deps', deps, ARRAY);
  const finish = readFinish('useTask', options);

  // A new object for each set of deps, so that a render can tell whose state it holds.
  // biome-ignore lint/correctness/useExhaustiveDependencies: the caller lists what `work` reads
  const request = useMemo(() => ({ work, args: [] }), deps);
  // An effect's cleanup comes some time after the commit, and the old run may end in between.
  const committed = useRef(request);
  useInsertionEffect(() => {
    committed.current = request;
  }, [request]);

  const { state, startRun, ownState } = useRuns(request, committed, finish);
  const error = useRunawayError(deps, request, ownState);
  const isRunaway = error !== undefined;
  useEffect(() => {
    if (isRunaway) startRun.abort();
    else startRun(request);
  }, [startRun, request, isRunaway]);
  return isRunaway ? Object.assign(state, { pending: false, error }) : state;
}

/**
 * Runs `work` whenever `start` is called, with the arguments of that call.
 * @template {unknown[]} Args
 * @template T
 * @param {(context: TaskContext, ...args: Args) => T} work Returns a promise, a generator to run, or
 *   a value. A start uses the function of the last committed render.
 * @returns {TaskState<import('./tasks/types.js').Result<T>> & JobControls<Args, import('./tasks/types.js').Result<T>>}
 */
export function useJob(work) {
  checkFunction('useJob', 'work', work);
  /** Undefined after unmounting, when nothing would abort a new run. */
  const committedWork = useRef(/** @type {typeof work | undefined} */ (work));
  useInsertionEffect(() => {
    committedWork.current = work;
    return () => {
      committedWork.current = undefined;
    };
  }, [work]);

  const [store] = useState(createRequestStore);
  const request = useSyncExternalStore(store.subscribe, store.get, store.get);
  const { state, startRun } = useRuns(request, store, false);

  const controls = useMemo(
    () => ({
      /** @param {Args} args */
      start(...args) {
        const work = committedWork.current;
        if (!work) return Promise.resolve(undefined);
        const request = { work, args };
        store.set(request);
        return startRun(request);
      },
      cancel() {
        if (!store.current?.hasEnded) store.set(undefined);
        startRun.abort();
      },
    }),
    [store, startRun],
  );
  useEffect(() => controls.cancel, [controls]);
  // In a hidden Activity, unmounting cleans up only this kind of effect, which must set no state.
  useInsertionEffect(
    () => () => inMicrotask(() => committedWork.current || controls.cancel()),
    [controls],
  );
  return Object.assign(state, controls);
}
