/**
 * Runs in a page, before its scripts. The page's clock then moves only by a fixed step for each look
 * at it, and up to each timer that fires. So work takes the same number of slices on any machine,
 * and no stall of the machine can change the order of two deadlines.
 */
export function steadyClock(step = 0.05) {
  let time = 0;
  performance.now = () => {
    time += step;
    return time;
  };
  // The page subtracts an event's time from the clock's.
  Object.defineProperty(Event.prototype, 'timeStamp', { get: () => time });
  const realTimeout = setTimeout;
  window.setTimeout = (callback, delay = 0, ...args) => {
    const due = time + delay;
    return realTimeout(() => {
      time = Math.max(time, due);
      callback(...args);
    }, delay);
  };
}
