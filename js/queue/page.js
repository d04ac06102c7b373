import { hasFrames } from './frames.js';
import { defaultHost, inReactNative, inWorkerd, microtaskHost } from './hosts.js';
import { hasFakeTimers, onPageHide, onPageReturn } from './page-events.js';
import { connectScheduler } from './scheduler.js';
import { serverHost } from './server-host.js';

/** Whether a slice may wait for the host, to let a frame or the event loop in. */
const mayWait = !hasFakeTimers() && !inReactNative();

/** Whether there are frames to wait for. */
export const expectsFrames = mayWait && hasFrames();

/** @returns {import('./types.js').Host} */
function chooseHost() {
  if (inWorkerd) return microtaskHost();
  if (!mayWait || typeof setImmediate !== 'function') return defaultHost();
  return serverHost(defaultHost(), () => queue.hasLongWork());
}

/** The page's one queue, which React and every entry but `create`, the mock and postTask share. */
export const queue = connectScheduler(chooseHost(), expectsFrames);

/** Each is called when the page goes away, and may still queue jobs. @type {(() => void)[]} */
export const beforeLastSlice = [];

onPageReturn(queue.askAgain);
onPageHide(() => {
  beforeLastSlice.forEach((listener) => void listener());
  queue.runLastSlice();
});

// A C program is given only the main entry, whose exports are exactly React's. It finds the jobs
// here. It may have been built with another release, so their functions must stay as they are.
/** @type {any} */ (queue.api.unstable_scheduleCallback)[Symbol.for('slicewise.jobs')] = queue.jobs;
