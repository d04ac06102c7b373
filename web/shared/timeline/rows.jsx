// What a timeline shows of a recording: the slices, then one row for each priority that ran.
import { formatMs, formatNumber } from '../format.js';
import { PRIORITIES, Priority, priorityName } from '../Priority.jsx';

/** @import { RecordedRun, RecordedSlice, Recording } from 'slicewise/trace' */

/**
 * @typedef {object} Bar
 * @property {number} start
 * @property {number} end
 * @property {string} kind Its classes.
 * @property {string} subject What it stands for, in its details.
 * @property {string | undefined} [text] Written on it, where there is room.
 * @property {string | undefined} [remark] A sentence that ends its details.
 */

/**
 * @typedef {object} Row
 * @property {string} key
 * @property {import('react').ReactNode} label
 * @property {Bar[]} bars
 * @property {number} [priority]
 * @property {string} [names] Those of its tasks.
 */

/**
 * A mark without an `end` is a moment.
 * @typedef {{ label: string, marks: { start: number, end?: number, text?: string }[] }} ExtraRow
 */

/** @type {Record<string, string>} */
const SLICE_ENDINGS = {
  empty: 'It ended because no task was ready.',
  time: 'It ended because its time was up.',
  paint: 'It ended because a paint was requested.',
  continuation: 'It ended because a task returned a continuation.',
  job: 'It ended so that code waiting on a job could go on.',
  error: 'It ended because a task threw an error.',
};

/** @type {Record<string, string>} */
const RUN_OUTCOMES = {
  done: 'It finished.',
  continues: 'It returned a continuation.',
  pauses: 'It paused, and goes on in a later slice.',
  waits: 'It left the queue, to wait for something else.',
  threw: 'It threw an error.',
  running: 'It was still running.',
};

/** @param {RecordedSlice} slice @param {number} index @returns {Bar} */
function sliceBar({ start, end, endedBy }, index) {
  return {
    start,
    end,
    kind: 'slice',
    subject: `Slice ${index + 1}`,
    text: formatMs(end - start),
    remark: endedBy ? SLICE_ENDINGS[endedBy] : undefined,
  };
}

/** @param {RecordedRun} run @returns {Bar} */
function runBar({ start, end, id, name, priority, overdue, outcome }) {
  return {
    start,
    end,
    kind: overdue ? 'run late' : 'run',
    subject: `${name} (task ${id}, ${priorityName(priority)}${overdue ? ', overdue' : ''})`,
    text: name,
    remark: RUN_OUTCOMES[outcome],
  };
}

/**
 * @param {Recording} recording
 * @param {number[]} alwaysShown Priorities.
 * @param {ExtraRow[]} extraRows
 * @returns {Row[]}
 */
export function timelineRows({ slices, runs }, alwaysShown, extraRows) {
  const priorityRows = PRIORITIES.map((priority) => {
    const own = runs.filter((run) => run.priority === priority);
    return {
      key: `priority ${priority}`,
      label: <Priority level={priority} />,
      priority,
      names: [...new Set(own.map((run) => run.name))].join(', '),
      bars: own.map(runBar),
    };
  });
  const otherRows = extraRows.map(({ label, marks }) => ({
    key: label,
    label,
    bars: marks.map(({ start, end = start, text }) => ({
      start,
      end,
      kind: 'mark',
      subject: text ? `${label} (${text})` : label,
      text,
    })),
  }));
  // A figure that runs its tasks by hand has no slices to show.
  const byHand = slices.length === 0 && runs.length > 0;
  return [
    ...(byHand ? [] : [{ key: 'slices', label: 'Slices', bars: slices.map(sliceBar) }]),
    ...priorityRows.filter((row) => row.bars.length > 0 || alwaysShown.includes(row.priority)),
    ...otherRows,
  ];
}

/**
 * "render (task 2, Normal): 5 ms, from 1 ms. It finished."
 * @param {Bar} bar
 * @param {number} from The time that the axis calls zero.
 */
export function describe({ start, end, subject, remark }, from) {
  const at = `${formatNumber(start - from)} ms`;
  const when = end > start ? `${formatMs(end - start)} long, from ${at}` : `at ${at}`;
  return `${subject}: ${when}.${remark ? ` ${remark}` : ''}`;
}
