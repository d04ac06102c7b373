// Helpers for `slicewise/lanes` on the queue that the whole process shares.
import { unstable_IdlePriority, unstable_scheduleCallback, unstable_shouldYield } from 'slicewise';
import { createRoot, flushSync } from 'slicewise/lanes';

const inIdleTask = () =>
  new Promise((resolve) => unstable_scheduleCallback(unstable_IdlePriority, resolve));

/** Twice, since the first idle task may be ahead of one that a microtask schedules. */
export const settled = () => inIdleTask().then(inIdleTask);

/** A root whose first renders are committed, with a record of what it shows and throws after that. */
export function mounted(...specs) {
  const shown = [];
  const errors = [];
  const root = createRoot({ onError: (error) => errors.push(error) });
  const commit = (output) => shown.push(output);
  const nodes = flushSync(() => specs.map((spec) => root.add({ commit, ...spec })));
  shown.length = 0;
  return { root, nodes, shown, errors };
}

export function exhaustSlice() {
  while (!unstable_shouldYield());
}
