// Turns an observer's calls into slices and runs, and keeps the latest in a ring.
import * as C from '#constants';
import { knownPriority } from '../queue/priorities.js';

/** @import { RecordedRun, RecordedSlice, Recording } from './types.js' */
/** @typedef {RecordedRun | RecordedSlice} Entry */

/** @type {Record<number, RecordedSlice['endedBy']>} */
const SLICE_ENDINGS = {
  [C.SW_STEP_NONE_READY]: 'empty',
  [C.SW_STEP_TIME_UP]: 'time',
  [C.SW_STEP_PAINT]: 'paint',
  [C.SW_STEP_CONTINUATION]: 'continuation',
};

/**
 * React schedules bound functions, whose names start with "bound".
 * @param {Function | null} callback
 */
function nameOf(callback) {
  const name = callback?.name;
  return (typeof name === 'string' && name.replace(/^(bound )+/, '')) || 'anonymous';
}

/**
 * @param {() => number} now
 * @param {number} capacity
 * @param {(entry: Entry) => void} [onEntry] Hears of each slice and run as it ends.
 */
export function createRecorder(now, capacity, onEntry) {
  /** @type {Entry[]} */
  const ring = [];
  let written = 0;
  /** @type {number | null} */
  let sliceStart = null;
  /** @type {RecordedRun | null} */
  let running = null;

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
    running = null;
  }

  /** @type {Omit<import('../queue/observers.js').Observer, 'scheduled' | 'cancelled'>} */
  const observer = {
    sliceStarted(time) {
      sliceStart = time;
    },
    taskStarted(task, time, overdue) {
      // A trace that began inside a slice has not seen that slice start.
      sliceStart ??= time;
      running = {
        id: task.id,
        name: nameOf(task.callback),
        priority: knownPriority(task.priorityLevel),
        readyAt: task.startTime,
        deadline: task.expirationTime,
        start: time,
        end: time,
        overdue,
        outcome: 'running',
      };
    },
    taskEnded(task, time) {
      endRun(time, typeof task.callback === 'function' ? 'continues' : 'done');
    },
    sliceEnded(kind) {
      if (sliceStart === null) return;
      const end = now();
      endRun(end, 'threw');
      keep({ start: sliceStart, end, endedBy: SLICE_ENDINGS[kind] ?? 'error' });
      sliceStart = null;
    },
  };

  /** @returns {Recording} */
  function read() {
    const oldest = written % capacity;
    const entries = [...ring.slice(oldest), ...ring.slice(0, oldest)];
    const end = now();
    if (running !== null) entries.push({ ...running, end });
    if (sliceStart !== null) entries.push({ start: sliceStart, end, endedBy: null });
    return {
      slices: entries.filter((entry) => 'endedBy' in entry).map((slice) => ({ ...slice })),
      runs: entries.filter((entry) => 'outcome' in entry).map((run) => ({ ...run })),
      dropped: written - ring.length,
    };
  }

  return { observer, read };
}
