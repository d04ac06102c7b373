// Turns an observer's calls into slices and runs, and keeps the latest in a ring.
import * as C from '#constants';
import { knownPriority } from '../queue/priorities.js';
import { nameOf } from '../shared/names.js';

/** @import { CallbackNode } from '../queue/types.js' */
/** @import { RecordedRun, RecordedSlice, Recording } from './types.js' */
/** @typedef {RecordedRun | RecordedSlice} Entry */

/** @type {Record<number, RecordedSlice['endedBy']>} */
const SLICE_ENDINGS = {
  [C.SW_STEP_NONE_READY]: 'empty',
  [C.SW_STEP_TIME_UP]: 'time',
  [C.SW_STEP_PAINT]: 'paint',
  [C.SW_STEP_CONTINUATION]: 'continuation',
  [C.SW_STEP_JOB]: 'job',
};

/** @type {Record<number, RecordedRun['outcome']>} */
const OUTCOMES = {
  [C.SW_ENDING_DONE]: 'done',
  [C.SW_ENDING_CONTINUE]: 'continues',
  [C.SW_ENDING_PAUSE]: 'pauses',
  [C.SW_ENDING_WAIT]: 'waits',
};

/**
 * Async code passes through thousands of microtasks after one slice. Those that follow each other
 * this closely are one run. It allows for one step of Chromium's clock.
 */
const SAME_RUN_MS = 0.15;

/** @typedef {CallbackNode & Partial<import('../queue/jobs.js').JobFields>} Task A plain task or a job. */

/**
 * @param {Task} task
 * @param {number} start
 * @param {boolean} overdue
 * @returns {RecordedRun}
 */
const runOf = (task, start, overdue) => ({
  id: task.id,
  name: task.name ?? nameOf(task.callback),
  priority: knownPriority(task.priorityLevel),
  readyAt: task.startTime,
  deadline: task.expirationTime,
  start,
  end: start,
  overdue,
  outcome: 'running',
});

/**
 * @param {() => number} now
 * @param {number} capacity
 * @param {(entry: Entry) => void} [onEntry] Hears of each slice and run as it ends. Work in the
 *   microtasks that follow can still lengthen the entry.
 */
export function createRecorder(now, capacity, onEntry) {
  /** @type {Entry[]} */
  const ring = [];
  let written = 0;
  /** @type {number | null} */
  let sliceStart = null;
  /** @type {Pick<RecordedSlice, 'frameWait'>} */
  let waited = {};
  /** @type {RecordedRun | null} */
  let running = null;
  /** Since the last slice began. @type {RecordedRun | null} */
  let lastRun = null;
  let lastRunOnlyWoke = false;
  /** @type {RecordedSlice | null} */
  let lastSlice = null;

  /** @param {Entry} entry */
  function keep(entry) {
    ring[written++ % capacity] = entry;
    onEntry?.(entry);
  }

  /** @param {number} time @param {RecordedRun['outcome']} outcome */
  function endRun(time, outcome) {
    if (running === null) return;
    running.end = time;
    running.outcome = outcome;
    keep(running);
    lastRun = running;
    lastRunOnlyWoke = false;
    running = null;
  }

  /** @type {Omit<import('../queue/observers.js').Observer, 'cancelled'>} */
  const observer = {
    sliceStarted(time, frameWait) {
      sliceStart = time;
      waited = frameWait > 0 ? { frameWait } : {};
      lastRun = null;
    },
    taskStarted(task, time, overdue) {
      // A trace that began inside a slice has not seen that slice start.
      sliceStart ??= time;
      running = runOf(task, time, overdue);
    },
    taskEnded(task, time, ending) {
      const continues = typeof task.callback === 'function';
      const { onlyWakes = false, hasOneTurn } = /** @type {Task} */ (task);
      const outcome = OUTCOMES[ending ?? -1] ?? (continues ? 'continues' : 'done');
      endRun(time, hasOneTurn ? 'done' : outcome);
      lastRunOnlyWoke = onlyWakes;
    },
    jobResumed(job, time, ending) {
      const start = job.startTime;
      const wasWoken = lastRunOnlyWoke && lastRun?.id === job.id;
      lastRunOnlyWoke = false;
      if (lastSlice && (wasWoken || start - lastSlice.end <= SAME_RUN_MS)) lastSlice.end = time;
      if (lastRun?.id === job.id && (wasWoken || start - lastRun.end <= SAME_RUN_MS)) {
        if (wasWoken) lastRun.start = start;
        lastRun.end = time;
        lastRun.outcome = OUTCOMES[ending];
      } else {
        running = runOf(job, start, false);
        endRun(time, OUTCOMES[ending]);
      }
    },
    sliceEnded(kind) {
      if (sliceStart === null) return;
      const end = now();
      endRun(end, 'threw');
      lastSlice = { start: sliceStart, end, endedBy: SLICE_ENDINGS[kind] ?? 'error', ...waited };
      keep(lastSlice);
      sliceStart = null;
    },
  };

  /** @returns {Recording} */
  function read() {
    const oldest = written % capacity;
    const entries = [...ring.slice(oldest), ...ring.slice(0, oldest)];
    const end = now();
    if (running !== null) entries.push({ ...running, end });
    if (sliceStart !== null) entries.push({ start: sliceStart, end, endedBy: null, ...waited });
    return {
      slices: entries.filter((entry) => 'endedBy' in entry).map((slice) => ({ ...slice })),
      runs: entries.filter((entry) => 'outcome' in entry).map((run) => ({ ...run })),
      dropped: written - ring.length,
    };
  }

  return { observer, read };
}
