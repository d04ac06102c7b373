// Chrome's Trace Event Format, in its JSON object form.
import { SLICE_TRACK, TRACK_GROUP, TRACKS } from './tracks.js';

const PROCESS = 1;

/** Whole microseconds, so that rounding cannot make neighbours overlap. @param {number} time */
const microseconds = (time) => Math.round(time * 1000);

/** Perfetto takes thread 0 for the idle thread. @param {number} track */
const threadOf = (track) => ({ pid: PROCESS, tid: track + 1 });

/**
 * @param {number} track
 * @param {string} name
 * @param {{ start: number, end: number }} entry
 */
function completeEvent(track, name, { start, end, ...args }) {
  const ts = microseconds(start);
  const dur = microseconds(end) - ts;
  return { ph: 'X', cat: 'slicewise', name, ts, dur, ...threadOf(track), args };
}

/**
 * The text of a `.json` file that Perfetto and `chrome://tracing` open.
 * @param {import('./types.js').Recording} recording
 * @returns {string}
 */
export function toChromeTrace(recording) {
  if (!Array.isArray(recording?.slices) || !Array.isArray(recording.runs)) {
    throw new TypeError('toChromeTrace: expected a recording, from read() or stop() of a trace');
  }
  const names = TRACKS.flatMap((name, track) => [
    { ph: 'M', name: 'thread_name', ...threadOf(track), args: { name } },
    { ph: 'M', name: 'thread_sort_index', ...threadOf(track), args: { sort_index: track } },
  ]);
  return JSON.stringify({
    traceEvents: [
      { ph: 'M', name: 'process_name', pid: PROCESS, args: { name: TRACK_GROUP } },
      ...names,
      ...recording.slices.map((slice) => completeEvent(SLICE_TRACK, 'slice', slice)),
      ...recording.runs.map(({ name, ...run }) => completeEvent(run.priority, name, run)),
    ],
    displayTimeUnit: 'ms',
    otherData: { dropped: recording.dropped },
  });
}
