// Custom tracks in Chrome's performance panel. Unlike performance.measure, console.timeStamp keeps
// nothing in the page, and costs almost nothing while no profile is being taken.
import {
  createLayout,
  FRAME_WAIT,
  frameWaitOf,
  SLICE_TRACK,
  TRACK_GROUP,
  TRACKS,
} from './tracks.js';

/** @import { Entry } from './recorder.js' */

/** By track, from the panel's own palette. */
const COLOURS = [
  'secondary-light',
  'secondary-dark',
  'tertiary-dark',
  'primary',
  'tertiary',
  'primary-light',
];

/**
 * Chromium multiplies by 1,000 and drops the fraction, so a quotient that was rounded down would
 * lose a microsecond, and with it the whole length of a short entry.
 * @param {number} microseconds
 */
function toMilliseconds(microseconds) {
  const quotient = microseconds / 1000;
  return quotient * 1000 < microseconds ? (microseconds + 0.5) / 1000 : quotient;
}

/** @param {Entry} entry @param {ReturnType<typeof createLayout>} place */
function write(entry, place) {
  /** @type {(label: string, track: number, span: { start: number, end: number }, colour?: string) => void} */
  function draw(label, track, span, colour = COLOURS[track]) {
    const panel = /** @type {{ timeStamp?(...fields: (string | number)[]): void }} */ (console);
    const [start, end] = place(track, span).map(toMilliseconds);
    panel.timeStamp?.(label, start, end, TRACKS[track], TRACK_GROUP, colour);
  }
  if ('outcome' in entry) {
    const colour = entry.outcome === 'threw' ? 'error' : undefined;
    draw(`${entry.name} #${entry.id}`, entry.priority, entry, colour);
    return;
  }
  const wait = frameWaitOf(entry);
  if (wait) draw(FRAME_WAIT, SLICE_TRACK, wait, 'tertiary-light');
  draw(`slice (${entry.endedBy})`, SLICE_TRACK, entry);
}

/** The work that a waiting job does in the next microtasks lengthens these. @param {Entry} entry */
const mayGrow = (entry) =>
  'outcome' in entry ? entry.outcome === 'waits' : entry.endedBy === 'job';

/** @returns {(entry: Entry) => void} Takes each entry as it ends. */
export function createDevToolsWriter() {
  const place = createLayout();
  /** An entry that may grow, and those after it. @type {Entry[]} */
  const held = [];
  function writeHeld() {
    for (const entry of held.splice(0)) write(entry, place);
  }
  return (entry) => {
    if (held.length === 0 && !mayGrow(entry)) write(entry, place);
    else if (held.push(entry) === 1) setTimeout(writeHeld, 0);
  };
}
