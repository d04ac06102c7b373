import { checkRecording } from './recording.js';

/** @import { Recording, SummaryRow } from './types.js' */

/**
 * One row for each name in the recording, the name with the longest run first.
 * @param {Recording} recording
 * @returns {SummaryRow[]}
 */
export function summarize(recording) {
  checkRecording('summarize', recording);
  /** @type {Map<string, SummaryRow>} */
  const rows = new Map();
  /** A task that continues keeps its `readyAt`, but waits only from the end of its run before. */
  const lastEnds = new Map();
  // That run may be among the dropped ones, so nothing is known of the time before those kept.
  const knownSince = recording.dropped > 0 ? recording.runs[0]?.start : -Infinity;

  for (const { id, name, readyAt, start, end } of recording.runs) {
    const row = rows.get(name) ?? { name, runs: 0, total: 0, longest: 0, longestWait: 0 };
    const wait = start - Math.max(readyAt, lastEnds.get(id) ?? knownSince);
    row.runs++;
    row.total += end - start;
    row.longest = Math.max(row.longest, end - start);
    if (wait > row.longestWait) row.longestWait = wait;
    rows.set(name, row);
    lastEnds.set(id, end);
  }
  return Array.from(rows.values()).sort((a, b) => b.longest - a.longest);
}
