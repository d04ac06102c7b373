/**
 * Runs in a page, before its scripts. Each look at the clock then costs a little time on it, so
 * that work which keeps asking whether to yield takes many slices, however fast the machine is.
 */
export function neverFastClock() {
  const realNow = performance.now.bind(performance);
  let looks = 0;
  performance.now = () => realNow() + 0.02 * looks++;
}
