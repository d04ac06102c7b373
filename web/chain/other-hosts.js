import { createScheduler, messageChannelHost, timeoutHost } from 'slicewise/create';
import { settle } from '../shared/runs.js';
import { spin } from '../shared/spin.js';

/** @import { Host } from 'slicewise/create' */

export const WINDOW_MS = 500;
const OTHER_WORK_MS = 1;

/**
 * Queues an endless chain, with one host task a step.
 * @param {Host} host
 * @param {() => void} work
 */
function endlessChain(host, work) {
  const scheduler = createScheduler(host);
  scheduler.unstable_scheduleCallback(scheduler.unstable_NormalPriority, function step() {
    work();
    return step;
  });
  return scheduler;
}

/** @param {(run: () => void) => unknown} request @returns {Host} */
const hostOn = (request) => ({ ...timeoutHost(), requestSlice: (run) => request(run) });

/**
 * Runs a chain on each host at once, on a page that never rests, and notes when each hops.
 * @param {import('../shared/runs.js').RunControl} control
 */
export async function raceOnBusyPage({ signal, onProgress }) {
  const hosts = new Map([
    ['MessageChannel', messageChannelHost()],
    ['setTimeout', timeoutHost()],
    ['requestAnimationFrame', hostOn(requestAnimationFrame)],
  ]);
  if ('requestIdleCallback' in window)
    hosts.set('requestIdleCallback', hostOn(requestIdleCallback));

  const start = performance.now();
  const otherWork = endlessChain(messageChannelHost(), () => spin(OTHER_WORK_MS));
  const racers = [...hosts].map(([name, host]) => {
    /** @type {number[]} */
    const hops = [];
    return {
      name,
      hops,
      scheduler: endlessChain(host, () => hops.push(performance.now() - start)),
    };
  });
  for (let elapsed = 0; elapsed < WINDOW_MS && !signal.aborted; ) {
    await settle(WINDOW_MS / 10);
    elapsed = performance.now() - start;
    onProgress(elapsed, WINDOW_MS);
  }

  otherWork.dispose();
  return racers.map(({ name, hops, scheduler }) => {
    scheduler.dispose();
    return { name, hops: hops.filter((time) => time <= WINDOW_MS) };
  });
}
