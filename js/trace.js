// `slicewise/trace`: records which tasks ran, in which slices, and why each slice ended.
import { createdQueues, observe } from './queue/observers.js';
import { queue as pageQueue } from './queue/page.js';
import {
  check,
  checkFunction,
  checkKeys,
  describe,
  OBJECT,
  wholeNumber,
} from './shared/arguments.js';
import { createDevToolsWriter } from './trace/devtools.js';
import { longStepObserver } from './trace/long-steps.js';
import { createRecorder } from './trace/recorder.js';

export { toChromeTrace } from './trace/chrome.js';
export { summarize } from './trace/summary.js';

/** @typedef {import('./trace/types.js').LongStep} LongStep */
/** @typedef {import('./trace/types.js').Recording} Recording */
/** @typedef {import('./trace/types.js').RecordedRun} RecordedRun */
/** @typedef {import('./trace/types.js').RecordedSlice} RecordedSlice */
/** @typedef {import('./trace/types.js').SummaryRow} SummaryRow */

/**
 * @typedef {object} TraceOptions
 * @property {import('./queue/types.js').Scheduler | undefined} [scheduler] One from `createScheduler`.
 *   By default, the page's queue, on which React runs.
 * @property {number | undefined} [capacity] How many slices and runs to keep, together: the latest
 *   10,000 by default, and at most 1,000,000.
 * @property {boolean | undefined} [devTools] Also write tracks to Chrome's performance panel.
 */

/**
 * @typedef {object} Trace
 * @property {() => Recording} read What has been recorded so far. The trace goes on.
 * @property {() => Recording} stop Ends the trace, and returns what it recorded.
 */

const DEFAULT_CAPACITY = 10_000;
const CAPACITY = wholeNumber(1, 1_000_000);

/** @param {TraceOptions['scheduler']} scheduler */
function queueOf(scheduler) {
  if (scheduler === undefined) return pageQueue;
  if (scheduler?.unstable_scheduleCallback === pageQueue.api.unstable_scheduleCallback) {
    return pageQueue;
  }
  const queue = createdQueues.get(scheduler);
  if (!queue) throw new TypeError('startTrace: options.scheduler must come from createScheduler');
  return queue;
}

/**
 * Starts recording. Several traces may run at once.
 * @param {TraceOptions} [options]
 * @returns {Trace}
 */
export function startTrace(options = {}) {
  if (!OBJECT.accepts(options) || 'unstable_now' in options) {
    throw new TypeError('startTrace: expected options, such as { scheduler }');
  }
  checkKeys('startTrace', 'options', options, ['scheduler', 'capacity', 'devTools']);
  const { scheduler, capacity = DEFAULT_CAPACITY, devTools = false } = options;
  if (!CAPACITY.accepts(capacity)) {
    throw new RangeError(
      `startTrace: capacity must be ${CAPACITY.expected}, not ${describe(capacity)}`,
    );
  }
  const queue = queueOf(scheduler);
  const onEntry = devTools ? createDevToolsWriter() : undefined;
  const recorder = createRecorder(queue.api.unstable_now, capacity, onEntry);
  const stopObserving = observe(queue, recorder.observer);

  /** @type {Recording | undefined} */
  let final;
  return {
    read: () => final ?? recorder.read(),
    stop() {
      stopObserving();
      final ??= recorder.read();
      return final;
    },
  };
}

/** @type {import('./shared/arguments.js').Kind} */
const THRESHOLD = {
  expected: 'a number of milliseconds, 0 or more',
  accepts: (value) => typeof value === 'number' && value >= 0,
};

/**
 * Reports each task or job of the page's queue that holds the thread for longer than the threshold.
 * @param {(step: LongStep) => void} callback Called in a microtask, after the slice.
 * @param {{ threshold?: number | undefined }} [options] In milliseconds; 50 by default.
 * @returns {() => void} Stops the reports.
 */
export function watchLongSteps(callback, options = {}) {
  checkFunction('watchLongSteps', 'callback', callback);
  checkKeys('watchLongSteps', 'options', options, ['threshold']);
  const { threshold = 50 } = options;
  check('watchLongSteps', 'options.threshold', threshold, THRESHOLD);
  // A report may be under way when the watch stops.
  let isWatching = true;
  const stopObserving = observe(
    pageQueue,
    longStepObserver(pageQueue.now, threshold, (step) => isWatching && callback(step)),
  );
  return () => {
    isWatching = false;
    stopObserving();
  };
}
