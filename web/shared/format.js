/** "5,000". @param {number} value */
export const formatNumber = (value) => value.toLocaleString('en-US', { maximumFractionDigits: 2 });

/**
 * A measured duration, with no more digits than it deserves: "213 ms", "0.6 ms", "0.04 ms".
 * @param {number} duration
 */
export function formatMs(duration) {
  if (duration >= 10) return `${Math.round(duration)} ms`;
  return `${Number(duration.toPrecision(duration >= 1 ? 2 : 1))} ms`;
}

/** "1 slice", "60 slices". @param {number} count @param {string} noun */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
