import { defaultHost } from './hosts.js';
import { connectScheduler } from './scheduler.js';

/** The page's one queue, which React and every entry but `create`, the mock and postTask share. */
export const queue = connectScheduler(defaultHost());

// A C program is given only the main entry, whose exports are exactly React's. It finds the jobs
// here. It may have been built with another release, so their functions must stay as they are.
/** @type {any} */ (queue.api.unstable_scheduleCallback)[Symbol.for('slicewise.jobs')] = queue.jobs;
