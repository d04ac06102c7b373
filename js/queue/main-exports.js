// The exports of the main entry, as one object.
import { nativeScheduler } from './hosts.js';
import { queue } from './page.js';

/** React Native's scheduler lacks these exports, and may throw when it is asked for one. */
const NOT_NATIVE = /Profiling|forceFrameRate|runWithPriority|next|wrapCallback/;

/** @type {Record<string, any> | undefined} */
const native = nativeScheduler();
/** @type {Record<string, any>} */
const exported = { ...queue.api };

// In React Native, React's tasks must go to the app's own scheduler.
for (const name in exported) {
  if (native && !NOT_NATIVE.test(name)) exported[name] = native[name];
}

export default /** @type {import('./types.js').Scheduler} */ (exported);
