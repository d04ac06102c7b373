// The one virtual event loop, which the figures, the playground and the tests all run on.

/** @typedef {{ wake: () => void, delay: number, due: number }} Timer */

/**
 * A host whose clock moves, and whose tasks run, only when it is told to.
 * @param {{ gap?: number }} [options] With a gap, a slice waits that long, and takes its turn among
 *   the timers. Without a gap, slices go ahead of every timer.
 */
export function virtualHost({ gap } = {}) {
  const host = {
    time: 0,
    /** @type {(() => void)[]} */
    slices: [],
    /** In the order in which they were set. @type {Set<Timer>} */
    timers: new Set(),
    slicesRun: 0,
    /** How long the host has had nothing to do, waiting for timers. */
    slept: 0,

    /** @returns {number} */
    now: () => host.time,

    /** @param {() => void} run @returns {unknown} */
    requestSlice: (run) => (gap === undefined ? host.slices.push(run) : host.setTimer(run, gap)),

    /** @param {() => void} wake @param {number} delay @returns {Timer} */
    setTimer(wake, delay) {
      const timer = { wake, delay, due: host.time + delay };
      host.timers.add(timer);
      return timer;
    },

    /** @param {any} timer @returns {boolean} */
    clearTimer: (timer) => host.timers.delete(timer),

    /** Time passes without the host getting a turn, as during work. @param {number} duration */
    spend(duration) {
      host.time += duration;
    },

    runSlice() {
      host.slicesRun++;
      /** @type {() => void} */ (host.slices.shift())();
    },

    /**
     * Takes the first timer that is due by `limit`, and moves the clock on to it.
     * @returns {Timer | undefined}
     */
    takeTimer(limit = Infinity) {
      /** @type {Timer | undefined} */
      let first;
      for (const timer of host.timers) if (!first || timer.due < first.due) first = timer;
      if (!first || first.due > limit) return undefined;
      host.timers.delete(first);
      host.slept += Math.max(0, first.due - host.time);
      host.time = Math.max(host.time, first.due);
      return first;
    },

    /**
     * Runs one slice or, failing that, the first timer that is due by `limit`.
     * @returns {boolean} Whether there was anything to run.
     */
    step(limit = Infinity) {
      const run = host.slices.length > 0 ? host.runSlice : host.takeTimer(limit)?.wake;
      run?.();
      return run !== undefined;
    },

    /** Lets the host run for a while. @param {number} duration */
    wait(duration) {
      const limit = host.time + duration;
      while (host.step(Math.max(limit, host.time)));
      host.time = Math.max(host.time, limit);
    },

    /** Lets the host run until it has nothing left. */
    drain() {
      while (host.step());
    },
  };
  return host;
}
