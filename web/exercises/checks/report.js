// The reader's report runs on the C core, beside one that asks the core before every row.
import { startTrace } from 'slicewise/trace';
import { globalsOf } from '../../sandbox/worker/api.js';
import { defineGlobals } from '../../sandbox/worker/host.js';
import { plural } from '../../shared/format.js';
import { onVirtualClock } from '../../shared/virtual-clock.js';
import { allLists, someLists } from './lists.js';

/** @import { Scheduler } from '../../../js/queue/types.js' */
/** @typedef {{ number: number, cost: number }} Row */
/** @typedef {(rows: Row[], scheduler: Scheduler, addRow: (row: Row) => void) => void} Start */

const FULL_REPORT = Array(200).fill(1);
/** So that the timeline shows where one slice ends and the next begins. */
const GAP_MS = 0.5;

/** @type {Start} */
function askBeforeEachRow(rows, scheduler, addRow) {
  let next = 0;
  scheduler.unstable_scheduleCallback(scheduler.unstable_NormalPriority, function buildReport() {
    for (; next < rows.length; next++) {
      if (scheduler.unstable_shouldYield()) return buildReport;
      addRow(rows[next]);
    }
  });
}

/** @param {number[]} costs @param {Start} start */
function build(costs, start) {
  const { scheduler, spend, drain } = onVirtualClock(GAP_MS);
  const trace = startTrace({ scheduler, capacity: 1000 });
  const rows = costs.map((cost, index) => ({ number: index + 1, cost }));
  /** @type {{ number: number, time: number }[]} */
  const added = [];

  /** @param {Row} row */
  function addRow(row) {
    if (!rows.includes(row)) throw new TypeError(`addRow takes one of the rows, and got ${row}`);
    added.push({ number: row.number, time: scheduler.unstable_now() });
    spend(row.cost);
  }
  start([...rows], scheduler, addRow);
  const outsideTasks = added.length;
  drain();

  const recording = trace.stop();
  const slices = recording.slices
    .map(({ start, end }) => added.filter(({ time }) => time >= start && time < end))
    .filter((slice) => slice.length > 0);
  const groups = slices.map((slice) => `[${slice.map(({ number }) => number).join(' ')}]`);
  const order = added.map(({ number }) => number).join(' ');
  return { recording, outsideTasks, order, slices: slices.length, groups: groups.join(' ') };
}

/** @param {Function} theirs @returns {Start} */
const withGlobals = (theirs) => (rows, scheduler, addRow) => {
  defineGlobals({ ...globalsOf(scheduler), addRow });
  theirs(rows);
};

/** @param {ReturnType<typeof build>} yours @param {ReturnType<typeof build>} expected */
function mistakeIn(yours, expected) {
  if (yours.outsideTasks > 0) return 'Rows are added before any task has started.';
  if (yours.order !== expected.order) return 'Each row must be added once, and in order.';
  if (yours.slices < expected.slices) return 'Your task goes on after its slice is used up.';
  if (yours.slices > expected.slices) return 'Your task stops while its slice still has time.';
  if (yours.groups !== expected.groups) return 'Your slices end at other rows.';
  if (new Set(yours.recording.runs.map(({ id }) => id)).size > 1) {
    return 'The slices are right, but each is a new task, which joins the back of the queue. Return a function, so that the same task goes on.';
  }
}

/** @type {import('./index.js').Check<number>} */
export const startReport = {
  *inputs() {
    for (let rows = 0; rows <= 12; rows++) yield FULL_REPORT.slice(0, rows);
    yield* allLists([2, 6], 3);
    yield* someLists([1, 2, 3, 6], { shortest: 4, longest: 12, each: 2 });
    yield FULL_REPORT;
  },

  describe(costs) {
    const same = new Set(costs).size === 1;
    const cost = same ? `${costs[0]} ms each` : `${costs.join(', ')} ms`;
    const text = costs.length > 0 ? `${plural(costs.length, 'row')} of ${cost}` : 'no rows';
    return [{ label: 'The report', text }];
  },

  compare(theirs, costs) {
    const yours = build(costs, withGlobals(theirs));
    const expected = build(costs, askBeforeEachRow);
    const text = mistakeIn(yours, expected);
    if (!text) return undefined;
    const rows = [
      { label: 'Your rows, by slice', text: yours.groups || 'none' },
      { label: 'Asking before each row', text: expected.groups || 'none' },
    ];
    return { text, rows };
  },

  praise(theirs) {
    const { slices, recording } = build(FULL_REPORT, withGlobals(theirs));
    const text = `The ${FULL_REPORT.length} rows now take ${plural(slices, 'slice')}.`;
    return { text, rows: [], recording };
  },
};
