/** A host whose clock moves, and whose tasks run, only when the test says so. */
export function virtualHost() {
  const host = {
    time: 0,
    slices: [],
    timers: new Set(),
    slicesRun: 0,
    /** How long the host has had nothing to do, waiting for timers. */
    slept: 0,

    now: () => host.time,
    requestSlice: (run) => host.slices.push(run),
    setTimer(wake, delay) {
      const timer = { wake, delay, due: host.time + delay };
      host.timers.add(timer);
      return timer;
    },
    clearTimer: (timer) => host.timers.delete(timer),

    /** Time passes without the host getting a turn, as during work. */
    spend(milliseconds) {
      host.time += milliseconds;
    },

    runSlice() {
      host.slicesRun++;
      host.slices.shift()();
    },

    /** Runs one slice or, failing that, the first timer due by `limit`. False if there is none. */
    step(limit = Infinity) {
      if (host.slices.length > 0) {
        host.runSlice();
        return true;
      }
      const [timer] = [...host.timers].sort((a, b) => a.due - b.due);
      if (!timer || timer.due > limit) return false;
      host.timers.delete(timer);
      host.slept += Math.max(0, timer.due - host.time);
      host.time = Math.max(host.time, timer.due);
      timer.wake();
      return true;
    },

    /** Lets the host run for a while. */
    wait(milliseconds) {
      const limit = host.time + milliseconds;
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
