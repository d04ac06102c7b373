// `slicewise/create`: a scheduler of your own, apart from the page's queue.
import { defaultHost } from './queue/hosts.js';
import { createdQueues } from './queue/observers.js';
import { onPageReturn } from './queue/page-events.js';
import { connectScheduler } from './queue/scheduler.js';
import { check, FUNCTION } from './shared/arguments.js';

export { immediateHost, messageChannelHost, timeoutHost } from './queue/hosts.js';

/** @typedef {import('./queue/types.js').Host} Host */
/** @typedef {import('./queue/types.js').Scheduler & { dispose(): void }} DisposableScheduler */

/** @type {WeakSet<Host>} */
const ownedHosts = new WeakSet();

/** @param {Host} host */
function claimHost(host) {
  for (const name of /** @type {const} */ (['now', 'requestSlice', 'setTimer', 'clearTimer'])) {
    check('createScheduler', `host.${name}`, host?.[name], FUNCTION);
  }
  if (!Number.isFinite(host.now())) {
    throw new TypeError('createScheduler: host.now() must return a finite number');
  }
  if (ownedHosts.has(host)) {
    throw new TypeError('createScheduler: host belongs to another scheduler; make a new one');
  }
  if (host.dispose) ownedHosts.add(host);
}

/**
 * Makes a scheduler with the exports of the main entry and a queue of its own. Its `dispose()`
 * cancels every task and frees the host; scheduling after that throws.
 * @param {Host} [host] By default, the kind that the main entry uses here.
 * @returns {DisposableScheduler}
 */
export function createScheduler(host = defaultHost()) {
  claimHost(host);
  let disposed = false;
  /** @type {unknown} */
  let timer;
  let stopListening = () => {};

  const queue = connectScheduler({
    now: () => host.now(),
    requestSlice(run) {
      if (disposed) return;
      // Only while a slice is due, so that the page does not keep a scheduler that nobody uses.
      stopListening();
      stopListening = onPageReturn(queue.askAgain);
      host.requestSlice(() => {
        stopListening();
        run();
      });
    },
    setTimer(wake, delay) {
      if (disposed) return undefined;
      timer = host.setTimer(() => {
        timer = undefined;
        wake();
      }, delay);
      return timer;
    },
    clearTimer(handle) {
      if (!disposed) host.clearTimer(handle);
    },
  });

  /** @type {DisposableScheduler} */
  const scheduler = {
    ...queue.api,
    unstable_scheduleCallback(priorityLevel, callback, options) {
      if (disposed) throw new Error('Slicewise cannot queue this task: the scheduler is disposed');
      return queue.api.unstable_scheduleCallback(priorityLevel, callback, options);
    },
    dispose() {
      if (disposed) return;
      disposed = true;
      stopListening();
      queue.cancelAll();
      if (timer !== undefined) host.clearTimer(timer);
      host.dispose?.();
    },
  };
  createdQueues.set(scheduler, queue);
  return scheduler;
}
