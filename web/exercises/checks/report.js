// The reader's report runs on the C core, beside one that asks the core before every row.
// Both use the worker's own queue and clock, so imports and `performance.now` work as globals do.
import * as scheduler from 'slicewise';
import { startTrace } from 'slicewise/trace';
import { MAX_HOST_TASKS } from '../../sandbox/limits.js';
import { defineGlobals, host, microtasksDone } from '../../sandbox/worker/host.js';
import { plural } from '../../shared/format.js';
import { allLists, someLists } from './lists.js';

/** @typedef {{ number: number, cost: number }} Row */
/** @typedef {Awaited<ReturnType<typeof build>>} Built */

const FULL_REPORT = Array(200).fill(1);
/** So that the timeline shows where one slice ends and the next begins. */
const GAP_MS = 0.5;

/** @param {Row[]} rows @param {(row: Row) => void} addRow */
function askBeforeEachRow(rows, addRow) {
  let next = 0;
  scheduler.unstable_scheduleCallback(scheduler.unstable_NormalPriority, function buildReport() {
    for (; next < rows.length; next++) {
      if (scheduler.unstable_shouldYield()) return buildReport;
      addRow(rows[next]);
    }
  });
}

/** @param {number[]} costs @param {(rows: Row[], addRow: (row: Row) => void) => void} start */
async function build(costs, start) {
  const trace = startTrace({ capacity: 1000 });
  const rows = costs.map((cost, index) => ({ number: index + 1, cost }));
  /** @type {{ number: number, time: number }[]} */
  const added = [];

  /** @param {Row} row */
  function addRow(row) {
    if (!rows.includes(row)) throw new TypeError(`addRow takes one of the rows, and got ${row}`);
    added.push({ number: row.number, time: host.time });
    host.spend(row.cost);
  }
  try {
    start([...rows], addRow);
    await microtasksDone();
    for (let turns = 0; turns < MAX_HOST_TASKS && host.step(); turns++) {
      await microtasksDone();
      host.spend(GAP_MS);
    }
  } finally {
    trace.stop();
  }

  const recording = trace.read();
  /** @param {{ start: number, end: number }} span */
  const addedIn = ({ start, end }) => added.filter(({ time }) => time >= start && time < end);
  const slices = recording.slices.map(addedIn).filter((slice) => slice.length > 0);
  const groups = slices.map((slice) => `[${slice.map(({ number }) => number).join(' ')}]`);
  const order = added.map(({ number }) => number).join(' ');
  return {
    recording,
    order,
    slices: slices.length,
    groups: groups.join(' '),
    endless: host.timers.size > 0,
    outsideTasks: added.length - recording.runs.flatMap(addedIn).length,
  };
}

/** @param {number[]} costs @param {Function} theirs */
const buildTheirs = (costs, theirs) =>
  build(costs, (rows, addRow) => {
    defineGlobals({ addRow });
    theirs(rows);
  });

/** @param {Built} yours @param {Built} expected */
function mistakeIn(yours, expected) {
  if (yours.endless) return 'Your code never stops asking for another turn.';
  if (yours.outsideTasks > 0) {
    return 'Rows are added outside the task: before it starts, in a timer, or after an await.';
  }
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

  async compare(theirs, costs) {
    const expected = await build(costs, askBeforeEachRow);
    const yours = await buildTheirs(costs, theirs);
    const text = mistakeIn(yours, expected);
    if (!text) return undefined;
    const rows = [
      { label: 'Your rows, by slice', text: yours.groups || 'none' },
      { label: 'Asking before each row', text: expected.groups || 'none' },
    ];
    return { text, rows };
  },

  async praise(theirs) {
    const { slices, recording } = await buildTheirs(FULL_REPORT, theirs);
    const text = `The ${FULL_REPORT.length} rows now take ${plural(slices, 'slice')}.`;
    return { text, rows: [], recording };
  },
};
