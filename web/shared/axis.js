const PIXELS_PER_TICK = 56;

/**
 * Round values from 0 up to `span`, as many as fit.
 * @param {number} span
 * @param {number} pixels
 */
export function ticks(span, pixels) {
  const least = span / Math.max(2, pixels / PIXELS_PER_TICK);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  return Array.from({ length: Math.floor(span / step) + 1 }, (_, index) => index * step);
}
