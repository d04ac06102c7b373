// The page's queue on a virtual clock. Import this before the package: it captures its host then.
import { beforeEach } from 'node:test';
import { virtualHost } from './virtual-host.js';

export const host = virtualHost();
/** The clock moves in steps of `step` ms, if that is set, and counts its reads. */
export const clock = { step: 0, reads: 0 };

function now() {
  clock.reads++;
  return clock.step ? Math.floor(host.time / clock.step) * clock.step : host.time;
}

const real = { performance, setImmediate, setTimeout, clearTimeout };
Object.assign(globalThis, {
  performance: { now },
  setImmediate: host.requestSlice,
  setTimeout: host.setTimer,
  clearTimeout: host.clearTimer,
});
export const scheduler = await import('slicewise');
export const tasks = await import('slicewise/tasks');
Object.assign(globalThis, real);

const timeAwake = () => host.time - host.slept;

export const microtasks = () => new Promise((resolve) => setImmediate(resolve));

/**
 * Lets the host run until it has nothing left that is due by `limit`.
 * Returns how long each of its turns blocked it, microtasks included.
 */
export async function drain(limit = Infinity) {
  const turns = [];
  await microtasks();
  for (let start = timeAwake(); host.step(limit); start = timeAwake()) {
    await microtasks();
    turns.push(timeAwake() - start);
    if (turns.length > 100_000) throw new Error('The queue never empties');
  }
  return turns;
}

/** One turn of the host. */
export async function turn() {
  host.step();
  await microtasks();
}

/** An object that gains a `value` or an `error` when the promise settles. */
export function watch(promise) {
  const outcome = {};
  promise.then(
    (value) => Object.assign(outcome, { value }),
    (error) => Object.assign(outcome, { error }),
  );
  return outcome;
}

export async function outcomeOf(promise) {
  const outcome = watch(promise);
  await drain();
  return outcome;
}

beforeEach(async () => {
  await drain();
  Object.assign(clock, { step: 0, reads: 0 });
  scheduler.unstable_forceFrameRate(0);
  tasks.configure({ yieldWhenOverdue: false });
  // On a whole number, and with the last slice long over.
  host.time = Math.ceil(host.time) + 100;
});
