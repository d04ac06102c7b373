import { toChromeTrace } from 'slicewise/trace';

/** @import { Recording } from 'slicewise/trace' */
/** @import { ExtraRow } from './rows.jsx' */

/** What happened outside the scheduler is a process of its own in the file. */
const PAGE = 2;

/** @param {number} time */
const microseconds = (time) => Math.round(time * 1000);

/** @param {ExtraRow} row @param {number} index */
function eventsOf({ label, marks }, index) {
  const thread = { pid: PAGE, tid: 100 + index };
  const events = marks.map(({ start, end = start, text = label }) => {
    const ts = microseconds(start);
    const shape = end > start ? { ph: 'X', dur: microseconds(end) - ts } : { ph: 'i', s: 't' };
    return { ...shape, cat: 'page', name: text, ts, ...thread };
  });
  return [{ ph: 'M', name: 'thread_name', ...thread, args: { name: label } }, ...events];
}

/**
 * Saves every row of a timeline as `slicewise-<name>.json`, in Chrome's trace format.
 * @param {string} name
 * @param {Recording} recording
 * @param {ExtraRow[]} extraRows
 */
export function download(name, recording, extraRows) {
  const trace = JSON.parse(toChromeTrace(recording));
  if (extraRows.length > 0) {
    const title = { ph: 'M', name: 'process_name', pid: PAGE, args: { name: 'The page' } };
    trace.traceEvents.push(title, ...extraRows.flatMap(eventsOf));
  }
  const file = new Blob([JSON.stringify(trace)], { type: 'application/json' });
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = `slicewise-${name}.json`;
  link.click();
  URL.revokeObjectURL(link.href);
}
