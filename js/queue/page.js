import { hasFakeTimers, hasFrames } from './frames.js';
import { defaultHost, inReactNative } from './hosts.js';
import { connectScheduler } from './scheduler.js';

/** Whether a slice may wait for the host, to let a frame or the event loop in. */
export const mayWait = !hasFakeTimers() && !inReactNative();

/** Whether there are frames to wait for. */
export const expectsFrames = mayWait && hasFrames();

export const host = defaultHost();

/** The page's one queue, which React and every entry but `create`, the mock and postTask share. */
export const queue = connectScheduler(host, expectsFrames);

// A C program is given only the main entry, whose exports are exactly React's. It finds the jobs
// here. It may have been built with another release, so their functions must stay as they are.
/** @type {any} */ (queue.api.unstable_scheduleCallback)[Symbol.for('slicewise.jobs')] = queue.jobs;
