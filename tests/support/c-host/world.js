// What the scenarios share. Each runs in a process of its own, which play.js starts.

export const [IMMEDIATE, USER_BLOCKING, NORMAL, LOW, IDLE] = [1, 2, 3, 4, 5];
export const [DONE, CONTINUE, PAUSE, WAIT] = [0, 1, 2, 3];
export const [EXIT, ABORT, TRAP, SLEEP, FAIL, RECURSE, SCRIBBLE, NEST, CANCEL, HOOKED] = [
  10, 11, 12, 13, 14, 15, 16, 17, 18, 19,
];
export const HOUR = 3_600_000;

/** Printed when the process ends. */
export const log = [];
/** By id: what a task does in each step, and what its cleanup does. */
export const steps = {};
export const cleanups = {};

/** `quiet` keeps steps and cleanups out of the log. `time` is the virtual clock. */
export const world = { time: 0, quiet: false, outcomes: {} };

export function fail(message) {
  throw new Error(message);
}

/** The steps of a task that does these things in turn, and is then done. */
export const inTurn =
  (...actions) =>
  () =>
    actions.shift();

/** The steps of a task that uses up `count` slices, unless it is cancelled. */
export function slices(count) {
  let left = count;
  return (cancelled) => {
    if (cancelled) return void log.push('unwinds');
    if (left-- === 0) return DONE;
    world.time += 5;
    return PAUSE;
  };
}

/** Resolves once the task has been cleaned up. */
export const ended = (id) =>
  new Promise((resolve) => {
    cleanups[id] = resolve;
  });

/** Resolves when the event loop has gone round a few times. */
export async function settle(turns = 10) {
  for (let turn = 0; turn < turns; turn++) await new Promise(setImmediate);
}
