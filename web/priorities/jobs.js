import * as Scheduler from 'slicewise';
import { startTrace } from 'slicewise/trace';
import { spin } from '../shared/spin.js';

/** In the log, beside the priorities of the jobs. */
export const HANDLER_END = 0;

export const SCHEDULING_ORDER = [
  Scheduler.unstable_IdlePriority,
  Scheduler.unstable_NormalPriority,
  Scheduler.unstable_LowPriority,
  Scheduler.unstable_UserBlockingPriority,
  Scheduler.unstable_ImmediatePriority,
];

/** Enough for a coarse clock to see. */
const WORK_MS = 1;

/** The click handler: it queues five jobs on the page's own scheduler, then logs its end. */
export async function fiveJobs() {
  const trace = startTrace();
  const start = performance.now();
  /** @type {number[]} */
  const log = [];

  const jobs = SCHEDULING_ORDER.map(
    (priority) =>
      new Promise((resolve) => {
        Scheduler.unstable_scheduleCallback(priority, function job() {
          spin(WORK_MS);
          resolve(log.push(priority));
        });
      }),
  );
  spin(WORK_MS);
  log.push(HANDLER_END);
  const handler = { start, end: performance.now(), text: 'schedules' };

  await Promise.all(jobs);
  return { log, handler, recording: trace.stop() };
}
