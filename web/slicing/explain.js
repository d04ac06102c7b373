import { formatMs, plural } from '../shared/format.js';

/** @param {import('./orders.js').OrdersResult} result */
export function explain({ setUp, recording, longestBlock }) {
  const block = formatMs(longestBlock);
  if (!setUp.sliced) {
    return `The task never asked shouldYield, so everything else waited ${block} for it to end.`;
  }
  const gaps = recording.slices.length - 1;
  if (setUp.cost > setUp.sliceLength) {
    const overrun =
      `An order takes ${setUp.cost} ms, so the task overran its slice of ${setUp.sliceLength} ms: ` +
      `it held the thread for ${block}. A task can only stop between orders.`;
    return gaps === 0 ? overrun : `${overrun} It stopped ${plural(gaps, 'time')}.`;
  }
  if (gaps > 0) {
    return `The task stepped aside ${plural(gaps, 'time')}, and never held the thread for more than ${block}.`;
  }
  return setUp.orders * setUp.cost > setUp.sliceLength
    ? `The last order began just in time, and overran the slice of ${setUp.sliceLength} ms: the task held the thread for ${block}.`
    : 'The work fitted in one slice, so the task never had to stop.';
}
