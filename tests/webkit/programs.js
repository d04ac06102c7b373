// Small programs on the built package. They are bundled, and run in the browser.
import * as Scheduler from 'slicewise';
import { createRoot, startTransition } from 'slicewise/lanes';
import { forEach, run, yieldIfNeeded } from 'slicewise/tasks';
import { startTrace } from 'slicewise/trace';

export { turnsAndFrames } from '../support/frames-program.js';

const { unstable_scheduleCallback: schedule, unstable_now: now } = Scheduler;

function spin(milliseconds) {
  for (const end = now() + milliseconds; now() < end; );
}

const numbers = (length) => Array.from({ length }, (_, index) => index);

/** The deadlines are seconds apart, so no pause of the machine can change this order. */
export async function tasks() {
  const seen = [];
  const note = (name) => () => void seen.push(name);
  const thrown = new Promise((resolve) => addEventListener('error', resolve, { once: true }));
  schedule(5, note('idle'));
  schedule(1, () => {
    seen.push(`first part in a ${window.event.type} event`);
    return () => {
      seen.push('second part');
      throw new Error('thrown by a task');
    };
  });
  Scheduler.unstable_cancelCallback(schedule(1, note('cancelled')));
  await new Promise((resolve) => schedule(5, resolve, { delay: 20 }));
  return { seen, error: (await thrown).error.message };
}

/** Each item outlasts a slice. */
export async function loop(priority) {
  const trace = startTrace();
  let total = 0;
  await forEach(
    numbers(20),
    (item) => {
      spin(6);
      total += item;
    },
    { priority },
  );
  return { total, slices: trace.stop().slices.length };
}

/** The loop ends only if the timer gets a turn. */
export async function abortFromTimer() {
  const controller = new AbortController();
  setTimeout(() => controller.abort('stale'));
  const job = run(
    function* () {
      for (;;) yield;
    },
    { signal: controller.signal },
  );
  return job.catch((reason) => reason);
}

/** This loop too ends only if the timer gets a turn. */
export async function yieldToTimer() {
  let fired = false;
  setTimeout(() => {
    fired = true;
  });
  while (!fired) await yieldIfNeeded();
  return fired;
}

/** An urgent update that is made after a transition is committed before it. */
export async function lanes() {
  const commits = [];
  const root = createRoot();
  await new Promise((resolve) => {
    const commit = (state) => state && commits.push(state) === 2 && resolve();
    const [slow, urgent] = [root.add({ commit }), root.add({ commit })];
    startTransition(() => slow.update('transition'));
    urgent.update('urgent');
  });
  root.free();
  return commits;
}
