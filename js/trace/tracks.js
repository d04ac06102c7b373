// The rows of every export: the slices, then one for each priority, by its number.
export const TRACKS = ['Slices', 'Immediate', 'UserBlocking', 'Normal', 'Low', 'Idle'];
export const SLICE_TRACK = 0;
export const TRACK_GROUP = 'Slicewise';
export const FRAME_WAIT = 'wait for a frame';

/** The wait before a slice, if there was one. @param {import('./types.js').RecordedSlice} slice */
export const frameWaitOf = ({ start, frameWait }) =>
  frameWait ? { start: start - frameWait, end: start } : undefined;

/**
 * A viewer draws an entry of no length inside the next one that starts at the same time. So each
 * entry gets at least a microsecond, and pushes the next one on its track along.
 * @returns {(track: number, entry: { start: number, end: number }) => [start: number, end: number]}
 *   Places an entry, in whole microseconds. Give it the entries of each track in order.
 */
export function createLayout() {
  /** @type {number[]} */
  const ends = [];
  return (track, entry) => {
    const start = Math.max(Math.round(entry.start * 1000), ends[track] ?? -Infinity);
    ends[track] = Math.max(Math.round(entry.end * 1000), start + 1);
    return [start, ends[track]];
  };
}
