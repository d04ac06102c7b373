// What a timeline shows of a recording: the slices, then one row for each priority that ran.
import { formatMs } from './format.js';
import { PRIORITIES, Priority } from './Priority.jsx';

/** @import { RecordedRun, RecordedSlice, Recording } from 'slicewise/trace' */

/** @typedef {{ start: number, end: number, kind: string, text?: string, title?: string }} Bar */
/** @typedef {{ key: string, label: import('react').ReactNode, priority?: number, bars: Bar[] }} Row */

/**
 * A mark without an `end` is a moment.
 * @typedef {{ label: string, marks: { start: number, end?: number, text?: string }[] }} ExtraRow
 */

const ENDINGS = {
  empty: 'no task was ready',
  time: 'its time was up',
  paint: 'a paint was requested',
  continuation: 'a task returned a continuation',
  error: 'a task threw',
};

/** @param {RecordedSlice} slice @returns {Bar} */
function sliceBar({ start, end, endedBy }) {
  const length = end > start ? formatMs(end - start) : 'too short for the clock';
  const title = `Slice: ${length}${endedBy ? `; ended because ${ENDINGS[endedBy]}` : ''}`;
  return { start, end, kind: 'slice', text: length, title };
}

/** @param {RecordedRun} run @returns {Bar} */
function runBar({ start, end, id, name, overdue, outcome }) {
  const title = `Task ${id}, ${name}: ${overdue ? 'overdue, ' : ''}${outcome}`;
  return { start, end, kind: overdue ? 'run late' : 'run', text: name, title };
}

/**
 * @param {Recording} recording
 * @param {number[]} alwaysShown Priorities.
 * @param {ExtraRow[]} extraRows
 * @returns {Row[]}
 */
export function timelineRows({ slices, runs }, alwaysShown, extraRows) {
  const priorityRows = PRIORITIES.map((priority) => ({
    key: `priority ${priority}`,
    label: <Priority level={priority} />,
    priority,
    bars: runs.filter((run) => run.priority === priority).map(runBar),
  }));
  const otherRows = extraRows.map(({ label, marks }) => ({
    key: label,
    label,
    bars: marks.map(({ start, end = start, text }) => ({ start, end, text, kind: 'mark' })),
  }));
  return [
    { key: 'slices', label: 'Slices', bars: slices.map(sliceBar) },
    ...priorityRows.filter((row) => row.bars.length > 0 || alwaysShown.includes(row.priority)),
    ...otherRows,
  ];
}
