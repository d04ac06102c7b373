// `slicewise/react`: a job's result as React state.
import { useEffect, useInsertionEffect, useMemo, useRef, useState } from 'react';
import { useRunawayError } from './react/runaway.js';
import { useTransitionState } from './react/transition-state.js';
import { ARRAY, check, checkFunction } from './shared/arguments.js';
import { latest, readFinish } from './tasks/latest.js';
import { runIfGenerator } from './tasks/run.js';

/** @typedef {import('./tasks/types.js').LatestOptions} LatestOptions */

/**
 * What the work is given. It fits as the options of any job of `slicewise/tasks`.
 * @typedef {object} TaskContext
 * @property {AbortSignal} signal Aborted on unmount, and without `finish` on new deps.
 * @property {(done: number, total?: number) => void} onProgress Sets `progress`.
 */

/**
 * @template T
 * @typedef {object} TaskState
 * @property {T | undefined} value The result of the latest run that succeeded.
 * @property {boolean} pending Whether the run for the current deps has yet to end.
 * @property {number | undefined} progress Of that run, from 0 to 1; undefined while unknown. It
 *   causes renders only once it has been read.
 * @property {Error | undefined} error What that run failed with, which is assumed to be an Error.
 */

/**
 * One set of deps.
 * @typedef {object} Request
 * @property {(context: TaskContext) => unknown} work
 * @property {boolean} hasRun
 */

/**
 * How the last run ended, and its request.
 * @typedef {{ value?: any, error?: Error | undefined, request?: Request }} Outcome
 */

/**
 * The newest run. It is no React state, so that it can change without a render.
 * @typedef {{ request: Request, progress: number | undefined, isOver: boolean }} Run
 */

/** @param {number} done @param {number | undefined} total */
function shareOf(done, total) {
  if (done === 0 && total === 0) return 1;
  // A missing Content-Length gives a total of null or 0.
  const share = done / Number(total);
  return Number.isFinite(share) ? Math.min(Math.max(share, 0), 1) : undefined;
}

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
  const request = useMemo(() => ({ work, hasRun: false }), deps);
  const [outcome, setOutcome] = useTransitionState(/** @type {Outcome} */ ({}), request, finish);
  const [reports, setReports] = useState(0);
  const newest = useRef(/** @type {Run | undefined} */ (undefined));
  const isProgressRead = useRef(false);
  const runawayError = useRunawayError(deps, request, [outcome, reports]);

  // An effect's cleanup comes some time after the commit, and the old run may end in between.
  const committed = useRef(request);
  useInsertionEffect(() => {
    committed.current = request;
  }, [request]);

  const start = useMemo(() => {
    /** @param {AbortSignal} signal @param {Request} request */
    function runRequest(signal, request) {
      /** @type {Run} */
      const run = { request, progress: undefined, isOver: false };
      // Under `finish` a run that has ended is not aborted, and its other jobs may still report.
      const isCurrent = () =>
        !signal.aborted && newest.current === run && (finish || committed.current === request);

      /** @type {TaskContext['onProgress']} */
      function onProgress(done, total) {
        const progress = shareOf(done, total);
        if (!isCurrent() || progress === run.progress) return;
        run.progress = progress;
        if (isProgressRead.current) setReports((count) => count + 1);
      }

      /** @param {Outcome} change */
      function end(change) {
        if (!isCurrent()) return;
        run.isOver = true;
        setOutcome((old) => ({ ...old, ...change, request }));
      }

      newest.current = run;
      // React runs an effect again for the same deps, as when it shows a hidden Activity.
      if (request.hasRun) setOutcome(({ value }) => ({ value }));
      request.hasRun = true;

      return new Promise((resolve) => {
        const { work } = request;
        resolve(runIfGenerator(work({ signal, onProgress }), work, signal));
      }).then(
        (value) => end({ value, error: undefined }),
        (error) => end({ error }),
      );
    }
    return latest(runRequest, { finish });
  }, [finish, setOutcome]);

  const isRunaway = runawayError !== undefined;
  useEffect(() => start.abort, [start]);
  useEffect(() => void (isRunaway ? start.abort() : start(request)), [start, request, isRunaway]);

  const hasEnded = outcome.request === request;
  /** Kept from the first read, since the result of one render must not change. */
  let seen = /** @type {{ progress: number | undefined } | undefined} */ (undefined);
  return {
    value: outcome.value,
    pending: !hasEnded && !isRunaway,
    get progress() {
      isProgressRead.current = true;
      const run = newest.current;
      const isShown = run?.request === request || (finish && !run?.isOver);
      seen ??= { progress: isShown ? run?.progress : undefined };
      return seen.progress;
    },
    // Under `finish` the next run follows at once, and an error would never be seen.
    error: runawayError ?? (hasEnded || finish ? outcome.error : undefined),
  };
}
