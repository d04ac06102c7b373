// A dep that is new in each render makes a loop: the run's state causes a render, and the render
// restarts the run. This notices such a loop.
import { useEffect, useInsertionEffect, useRef, useState } from 'react';

/** @typedef {readonly unknown[]} Deps */

const MOST_RESTARTS = 50;

/** Commits of any `useTask`'s state. Two hooks of one component can restart each other in turn. */
let allCommits = 0;

/** @param {Deps} before @param {Deps} after */
function onlyObjectsChanged(before, after) {
  const changed = after.filter((dep, index) => !Object.is(dep, before[index]));
  return changed.length > 0 && changed.every((dep) => Object(dep) === dep);
}

/** @param {number} index */
const runawayError = (index) =>
  new Error(
    `useTask: deps[${index}] is new in each render, and has restarted the work ${MOST_RESTARTS} ` +
      'times in a row. List primitive values, or keep it with useMemo or useCallback',
  );

/**
 * @param {Deps} deps
 * @param {object} request A new object for each set of deps.
 * @param {Deps} ownState Changes whenever `useTask` asks for a render.
 * @returns {Error | undefined} An error if this render must not restart the work.
 */
export function useRunawayError(deps, request, ownState) {
  const lastStart = useRef({ deps, restarts: 0 });
  const last = lastStart.current;
  const mayBeLoop = onlyObjectsChanged(last.deps, deps);
  const isAtLimit = mayBeLoop && last.restarts >= MOST_RESTARTS;

  // React may have joined each of those renders with a step of an animation. State that is set in a
  // render makes it call the component again at once, and then only a runaway dep is new again.
  const [firstCall, setFirstCall] = useState(
    /** @type {{ deps: Deps, last: object } | undefined} */ (undefined),
  );
  let index = -1;
  if (isAtLimit && firstCall?.last === last) {
    index = deps.findIndex((dep, at) => !Object.is(dep, firstCall.deps[at]));
  } else if (isAtLimit) {
    setFirstCall({ deps, last });
  }
  // The same error in each render, so that an effect on it does not run each time.
  const errors = useRef(/** @type {Error[]} */ ([])).current;
  if (index >= 0) errors[index] ??= runawayError(index);
  const error = errors[index];

  const ownCommits = useRef(0);
  const before = { own: ownCommits.current, all: allCommits };
  function countCommit() {
    ownCommits.current++;
    allCommits++;
  }
  // biome-ignore lint/correctness/useExhaustiveDependencies: it counts their changes
  useInsertionEffect(countCommit, ownState);
  // biome-ignore lint/correctness/useExhaustiveDependencies: once for each restart
  useEffect(() => {
    // A render that another `useTask` has caused neither counts nor ends the row.
    const isHooksRender = allCommits !== before.all;
    const isLoop = isHooksRender && (isAtLimit ? error : mayBeLoop);
    const counts = ownCommits.current !== before.own;
    lastStart.current = { deps, restarts: isLoop ? last.restarts + Number(counts) : 0 };
    // Something else has changed, so one more render lets the work start again.
    if (error && !isHooksRender) setFirstCall(undefined);
  }, [request]);
  return error;
}
