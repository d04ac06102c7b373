// Custom tracks in Chrome's performance panel. Unlike performance.measure, console.timeStamp keeps
// nothing in the page, and does next to nothing while no profile is being taken.
import { SLICE_TRACK, TRACK_GROUP, TRACKS } from './tracks.js';

/** By track, from the panel's own palette. */
const COLOURS = [
  'secondary-light',
  'secondary-dark',
  'tertiary-dark',
  'primary',
  'tertiary',
  'primary-light',
];

/** @param {import('./recorder.js').Entry} entry */
function write(entry) {
  const isRun = 'outcome' in entry;
  const track = isRun ? entry.priority : SLICE_TRACK;
  const label = isRun ? `${entry.name} #${entry.id}` : `slice (${entry.endedBy})`;
  const colour = isRun && entry.outcome === 'threw' ? 'error' : COLOURS[track];
  const panel = /** @type {{ timeStamp?(...fields: (string | number)[]): void }} */ (console);
  panel.timeStamp?.(label, entry.start, entry.end, TRACKS[track], TRACK_GROUP, colour);
}

/** @param {import('./recorder.js').Entry} entry */
export function writeToDevTools(entry) {
  // The work that a waiting job does in the next microtasks will lengthen these.
  const mayGrow = 'outcome' in entry ? entry.outcome === 'waits' : entry.endedBy === 'job';
  if (mayGrow) setTimeout(() => write(entry), 0);
  else write(entry);
}
