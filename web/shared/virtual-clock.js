import { createScheduler } from 'slicewise/create';

/** @typedef {{ due: number, run: () => void }} HostTask */

/**
 * A real scheduler on a host whose clock moves only when it is told to.
 * @param {number} [gap] How long the host keeps the thread before each slice.
 */
export function onVirtualClock(gap = 0) {
  let time = 0;
  /** @type {Set<HostTask>} */
  const waiting = new Set();

  /** @param {() => void} run @param {number} delay */
  function setTimer(run, delay) {
    const task = { due: time + delay, run };
    waiting.add(task);
    return task;
  }

  const scheduler = createScheduler({
    now: () => time,
    requestSlice: (run) => setTimer(run, gap),
    setTimer,
    clearTimer: (task) => waiting.delete(task),
  });

  return {
    scheduler,
    setTimer,
    /** Time passes while the host gets no turn, as during work. @param {number} duration */
    spend(duration) {
      time += duration;
    },
    /** Lets the host run until it has nothing left. */
    drain() {
      while (waiting.size > 0) {
        const [first] = [...waiting].sort((a, b) => a.due - b.due);
        waiting.delete(first);
        time = Math.max(time, first.due);
        first.run();
      }
    },
  };
}
