/** Keeps the thread busy, as real work would. @param {number} milliseconds */
export function spin(milliseconds) {
  // The margin keeps a rounding error from costing a whole step of a coarse clock.
  const end = performance.now() + milliseconds - 0.001;
  while (performance.now() < end);
}
