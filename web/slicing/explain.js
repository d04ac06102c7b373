import { formatMs, plural } from '../shared/format.js';

/** @param {import('./orders.js').OrdersResult} result */
export function explain({ job, recording, longestBlock }) {
  const block = formatMs(longestBlock);
  if (!job.sliced) {
    return `The task never asked shouldYield, so everything else waited ${block} for it to end.`;
  }
  const gaps = recording.slices.length - 1;
  if (job.cost > job.sliceLength) {
    const overrun =
      `An order takes ${job.cost} ms, so the task overran its slice of ${job.sliceLength} ms: ` +
      `it held the thread for ${block}. A task can only stop between orders.`;
    return gaps === 0 ? overrun : `${overrun} It stopped ${plural(gaps, 'time')}.`;
  }
  if (gaps > 0) {
    return `The task stepped aside ${plural(gaps, 'time')}, and never held the thread for more than ${block}.`;
  }
  return job.orders * job.cost > job.sliceLength
    ? `The last order began just in time, and overran the slice of ${job.sliceLength} ms: the task held the thread for ${block}.`
    : 'The work fitted in one slice, so the task never had to stop.';
}
