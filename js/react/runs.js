// What `useTask` and `useJob` share: starting the work, and its outcome and progress as React state.
import { useEffect, useMemo, useRef, useState } from 'react';
import { latest } from '../tasks/latest.js';
import { shareOf } from '../tasks/progress.js';
import { runIfGenerator } from '../tasks/run.js';
import { useTransitionState } from './transition-state.js';

/** @import { TaskContext, TaskState } from '../react.js' */

/**
 * One set of deps, or one call of `start`.
 * @typedef {object} Request
 * @property {(context: TaskContext, ...args: any) => unknown} work
 * @property {unknown[]} args
 * @property {boolean} [hasRun]
 * @property {boolean} [hasEnded] True before React has rendered the outcome.
 */

/**
 * How the last run ended, and its request.
 * @typedef {{ value?: any, error?: Error | undefined, request?: Request }} Outcome
 */

/**
 * The newest run. It is no React state, so that it can change without a render.
 * @typedef {{ request: Request, progress: number | undefined }} Run
 */

/**
 * @param {Request | undefined} request The request whose state this render shows.
 * @param {{ current: Request | undefined }} wanted The request whose run may change the state.
 * @param {boolean} finish As for `latest`.
 */
export function useRuns(request, wanted, finish) {
  const [outcome, setOutcome] = useTransitionState(/** @type {Outcome} */ ({}), request, finish);
  const [reports, setReports] = useState(0);
  const newest = useRef(/** @type {Run | undefined} */ (undefined));
  const isProgressRead = useRef(false);

  const startRun = useMemo(() => {
    /** @param {AbortSignal} signal @param {Request} request */
    function runRequest(signal, request) {
      /** @type {Run} */
      const run = { request, progress: undefined };
      // Under `finish` a run that has ended is not aborted, and its other jobs may still report.
      const isCurrent = () =>
        !signal.aborted && newest.current === run && (finish || wanted.current === request);

      /** @type {TaskContext['onProgress']} */
      function onProgress(done, total) {
        const progress = shareOf(done, total);
        if (!isCurrent() || progress === run.progress) return;
        run.progress = progress;
        if (isProgressRead.current) setReports((count) => count + 1);
      }

      /** @param {Outcome} change */
      function end(change) {
        if (!isCurrent()) return undefined;
        request.hasEnded = true;
        setOutcome((old) => ({ ...old, ...change, request }));
        return change.value;
      }

      newest.current = run;
      // React runs an effect again for the same deps, as when it shows a hidden Activity.
      if (request.hasRun) setOutcome(({ value }) => ({ value }));
      request.hasRun = true;
      request.hasEnded = false;

      return new Promise((resolve) => {
        const { work, args } = request;
        resolve(runIfGenerator(work({ signal, onProgress }, ...args), work, signal));
      }).then(
        (value) => end({ value, error: undefined }),
        (error) => end({ error }),
      );
    }
    return latest(runRequest, { finish });
  }, [finish, setOutcome, wanted]);
  useEffect(() => startRun.abort, [startRun]);

  const showsOutcome = outcome.request === request;
  /** Kept from the first read, since the result of one render must not change. */
  let seen = /** @type {{ progress: number | undefined } | undefined} */ (undefined);
  /** Spreading it would read `progress`. @type {TaskState<any>} */
  const state = {
    value: outcome.value,
    pending: request !== undefined && !showsOutcome,
    get progress() {
      isProgressRead.current = true;
      const run = newest.current;
      const isShown = run?.request === request || (finish && !run?.request.hasEnded);
      seen ??= { progress: isShown ? run?.progress : undefined };
      return seen.progress;
    },
    // Under `finish` the next run follows at once, and an error would never be seen.
    error: showsOutcome || finish ? outcome.error : undefined,
  };
  return { state, startRun, ownState: [outcome, reports] };
}
