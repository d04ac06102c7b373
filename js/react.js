// `slicewise/react`: a job's result as React state.
import { useEffect, useInsertionEffect, useMemo, useRef, useState } from 'react';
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
 * @property {number | undefined} progress Of that run, from 0 to 1; undefined while unknown.
 * @property {unknown} error What that run failed with.
 */

const STARTING = { pending: true, progress: undefined, error: undefined };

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
  const [state, setState] = useState(
    /** @type {TaskState<any> & { request?: object }} */ ({ ...STARTING, value: undefined }),
  );

  // An effect's cleanup comes some time after the commit, and the old run may end in between.
  const committed = useRef(request);
  useInsertionEffect(() => {
    committed.current = request;
  }, [request]);

  const start = useMemo(() => {
    /** Under `finish` a run that has ended is not aborted, and its other jobs may still report. */
    let newest = /** @type {AbortSignal | undefined} */ (undefined);
    /** @param {AbortSignal} signal @param {{ work: typeof work, hasRun: boolean }} request */
    function runRequest(signal, request) {
      newest = signal;
      // Under `finish` the next run follows at once, and an error would never be seen.
      const fresh = finish ? { pending: true, progress: undefined } : STARTING;
      /** @param {Partial<TaskState<unknown>>} change */
      function update(change) {
        if (signal.aborted || signal !== newest || (!finish && committed.current !== request))
          return;
        setState((old) => ({ ...old, ...(old.request !== request && fresh), ...change, request }));
      }
      /** @type {TaskContext['onProgress']} */
      const onProgress = (done, total) => update({ progress: shareOf(done, total) });

      // React runs an effect again for the same deps, as when it shows a hidden Activity.
      if (request.hasRun) update(STARTING);
      request.hasRun = true;

      return new Promise((resolve) => {
        const { work } = request;
        resolve(runIfGenerator(work({ signal, onProgress }), work, signal));
      }).then(
        (value) => update({ value, pending: false, error: undefined }),
        (error) => update({ error, pending: false }),
      );
    }
    return latest(runRequest, { finish });
  }, [finish]);

  useEffect(() => start.abort, [start]);
  useEffect(() => void start(request), [start, request]);

  const { value, pending, progress, error } = state;
  if (state.request === request) return { value, pending, progress, error };
  if (!finish) return { value, ...STARTING };
  return { value, pending: true, progress: pending ? progress : undefined, error };
}
