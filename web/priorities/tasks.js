import * as Scheduler from 'slicewise';
import { createScheduler } from 'slicewise/create';
import { startTrace } from 'slicewise/trace';
import { named } from '../shared/named.js';
import { spin } from '../shared/spin.js';

/** In the log, beside the priorities of the tasks. */
export const HANDLER_END = 0;

export const SCHEDULING_ORDER = [
  Scheduler.unstable_IdlePriority,
  Scheduler.unstable_NormalPriority,
  Scheduler.unstable_LowPriority,
  Scheduler.unstable_UserBlockingPriority,
  Scheduler.unstable_ImmediatePriority,
];

/** Enough for a coarse clock to see. */
const WORK_MS = 3;

/** The click handler: it queues five tasks, then logs its end. */
export async function fiveTasks() {
  const scheduler = createScheduler();
  const trace = startTrace({ scheduler });
  const start = performance.now();
  /** @type {number[]} */
  const log = [];

  const tasks = SCHEDULING_ORDER.map(
    (priority) =>
      new Promise((resolve) => {
        const note = named('note', () => {
          spin(WORK_MS);
          resolve(log.push(priority));
        });
        scheduler.unstable_scheduleCallback(priority, note);
      }),
  );
  spin(WORK_MS);
  log.push(HANDLER_END);
  const handler = { start, end: performance.now(), text: 'click' };

  await Promise.all(tasks);
  scheduler.dispose();
  return { log, handler, recording: trace.stop() };
}
