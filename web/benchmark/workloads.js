// What this section and `npm run bench` time. Each takes the exports of a scheduler and a size.
import { spin } from '../shared/spin.js';

/** @typedef {() => Callback | void} Callback */

/**
 * @typedef {object} Side
 * @property {(priority: number, callback: Callback, options?: { delay: number }) => any} unstable_scheduleCallback
 * @property {(task: any) => void} unstable_cancelCallback
 * @property {() => boolean} unstable_shouldYield
 */

const NORMAL = 3;
const nothing = () => {};

/**
 * Milliseconds from now until `start` calls its argument.
 * @param {(done: () => void) => void} start
 * @returns {Promise<number>}
 */
function timeUntilDone(start) {
  return new Promise((resolve) => {
    const began = performance.now();
    start(() => resolve(performance.now() - began));
  });
}

/** @type {(milliseconds: number, count: number) => number} */
const nanosecondsEach = (milliseconds, count) => (milliseconds * 1e6) / count;

/**
 * Nanoseconds to schedule and run one empty task, in bursts of mixed priorities. The last task of a
 * burst schedules the next burst, so no host hop lies between them.
 * @param {Pick<Side, 'unstable_scheduleCallback'>} s
 * @param {number} size Tasks in a burst.
 * @param {number} total Tasks in all, rounded up to whole bursts.
 */
export async function bursts(s, size, total) {
  const count = Math.ceil(total / size);
  const elapsed = await timeUntilDone((done) => {
    let burstsLeft = count;
    let tasksLeft = 0;
    let turn = 0;
    function task() {
      if (--tasksLeft > 0) return;
      if (burstsLeft > 0) burst();
      else done();
    }
    function burst() {
      burstsLeft--;
      tasksLeft = size;
      for (let i = 0; i < size; i++) s.unstable_scheduleCallback(1 + (turn++ % 5), task);
    }
    burst();
  });
  return nanosecondsEach(elapsed, count * size);
}

/**
 * Nanoseconds to schedule and run a task with a random delay. The wait itself is not counted.
 * @param {Side} s
 * @param {number} count
 */
export async function randomDelays(s, count) {
  const LONGEST = 50;
  let seed = 1;
  let waited = 0;
  const elapsed = await timeUntilDone((done) => {
    let left = count;
    const task = () => void (--left === 0 && done());
    for (let i = 0; i < count; i++) {
      seed = (seed * 48271) % 2147483647;
      s.unstable_scheduleCallback(1 + (i % 5), task, { delay: (LONGEST * seed) / 2147483647 });
    }
    const waitBegan = performance.now();
    spin(LONGEST);
    waited = performance.now() - waitBegan;
  });
  return nanosecondsEach(elapsed - waited, count);
}

/**
 * Nanoseconds to schedule a delayed task and cancel it, with the slice that tidies up after them.
 * @param {Side} s
 * @param {number} count
 * @param {boolean} behindAnother Whether an earlier delayed task stays alive meanwhile.
 */
export async function debounce(s, count, behindAnother) {
  const other = behindAnother && s.unstable_scheduleCallback(NORMAL, nothing, { delay: 30_000 });
  const elapsed = await timeUntilDone((done) => {
    for (let i = 0; i < count; i++) {
      s.unstable_cancelCallback(s.unstable_scheduleCallback(NORMAL, nothing, { delay: 60_000 }));
    }
    if (other) s.unstable_cancelCallback(other);
    s.unstable_scheduleCallback(NORMAL, done);
  });
  return nanosecondsEach(elapsed, count);
}

/**
 * Nanoseconds for one `shouldYield`, in a job that yields when it is told to.
 * @param {Side} s
 * @param {number} count
 */
export async function shouldYield(s, count) {
  const elapsed = await timeUntilDone((done) => {
    let left = count;
    s.unstable_scheduleCallback(NORMAL, function ask() {
      while (left-- > 0) if (s.unstable_shouldYield()) return ask;
      return done();
    });
  });
  return nanosecondsEach(elapsed, count);
}

/**
 * Milliseconds for a chain of continuations: one host task a step.
 * @param {Side} s
 * @param {number} steps
 */
export function continuations(s, steps) {
  return timeUntilDone((done) => {
    let left = steps;
    s.unstable_scheduleCallback(NORMAL, function step() {
      return --left > 0 ? step : done();
    });
  });
}

/**
 * Milliseconds for orders of 1 ms each.
 * @param {Side} s
 * @param {number} count
 * @param {boolean} sliced
 */
export function orders(s, count, sliced) {
  return timeUntilDone((done) => {
    let left = count;
    s.unstable_scheduleCallback(NORMAL, function work() {
      for (; left > 0; left--) {
        if (sliced && s.unstable_shouldYield()) return work;
        spin(1);
      }
      return done();
    });
  });
}
