// Chrome's Trace Event Format, in its JSON object form.
import { checkRecording } from './recording.js';
import {
  createLayout,
  FRAME_WAIT,
  frameWaitOf,
  SLICE_TRACK,
  TRACK_GROUP,
  TRACKS,
} from './tracks.js';

const PROCESS = 1;

/** Perfetto takes thread 0 for the idle thread. @param {number} track */
const threadOf = (track) => ({ pid: PROCESS, tid: track + 1 });

/**
 * The text of a `.json` file that Perfetto and `chrome://tracing` open.
 * @param {import('./types.js').Recording} recording
 * @returns {string}
 */
export function toChromeTrace(recording) {
  checkRecording('toChromeTrace', recording);
  const place = createLayout();
  /** @type {(track: number, name: string, entry: { start: number, end: number }) => object} */
  const completeEvent = (track, name, { start, end, ...args }) => {
    const [ts, endTs] = place(track, { start, end });
    return { ph: 'X', cat: 'slicewise', name, ts, dur: endTs - ts, ...threadOf(track), args };
  };
  /** @param {import('./types.js').RecordedSlice} slice */
  function sliceEvents(slice) {
    const wait = frameWaitOf(slice);
    const before = wait ? [completeEvent(SLICE_TRACK, FRAME_WAIT, wait)] : [];
    return [...before, completeEvent(SLICE_TRACK, 'slice', slice)];
  }
  const names = TRACKS.flatMap((name, track) => [
    { ph: 'M', name: 'thread_name', ...threadOf(track), args: { name } },
    { ph: 'M', name: 'thread_sort_index', ...threadOf(track), args: { sort_index: track } },
  ]);
  return JSON.stringify({
    traceEvents: [
      { ph: 'M', name: 'process_name', pid: PROCESS, args: { name: TRACK_GROUP } },
      ...names,
      ...recording.slices.flatMap(sliceEvents),
      ...recording.runs.map(({ name, ...run }) => completeEvent(run.priority, name, run)),
    ],
    displayTimeUnit: 'ms',
    otherData: { dropped: recording.dropped },
  });
}
