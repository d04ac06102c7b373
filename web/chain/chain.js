import { createScheduler, messageChannelHost, timeoutHost } from 'slicewise/create';
import { startTrace } from 'slicewise/trace';
import { settle } from '../shared/runs.js';

/** @import { DisposableScheduler, Host } from 'slicewise/create' */
/** @import { RunControl } from '../shared/runs.js' */

export const STEPS = 50;

/** Browser clocks step by up to 1 ms, so a chain is repeated until this much has been timed. */
const LEAST_TIMED_MS = 25;

/** A wait this long is the 4 ms rule at work, as a coarse clock may show it. */
const CLAMPED_MS = 3;

/**
 * One task that returns a continuation at each step, since that always ends the slice. Fifty plain
 * tasks would fit in one slice, and time no host.
 * @param {DisposableScheduler} scheduler
 * @param {AbortSignal} signal
 */
async function runOnce(scheduler, signal) {
  const trace = startTrace({ scheduler });
  const start = scheduler.unstable_now();
  await new Promise((resolve) => {
    let steps = 0;
    scheduler.unstable_scheduleCallback(scheduler.unstable_NormalPriority, function step() {
      return ++steps < STEPS && !signal.aborted ? step : resolve(undefined);
    });
  });
  const recording = trace.stop();
  const hops = recording.slices.map((slice) => slice.start - start);
  return { start, recording, hops, duration: hops[hops.length - 1] };
}

/** @param {string} name @param {Host} host @param {AbortSignal} signal */
async function timeChain(name, host, signal) {
  const scheduler = createScheduler(host);
  const chains = [];
  let total = 0;
  do {
    const chain = await runOnce(scheduler, signal);
    chains.push(chain);
    total += chain.duration;
  } while (total < LEAST_TIMED_MS && !signal.aborted);
  scheduler.dispose();

  const mean = total / chains.length;
  chains.sort((a, b) => Math.abs(a.duration - mean) - Math.abs(b.duration - mean));
  return { name, mean, repeats: chains.length, typical: chains[0] };
}

/** @typedef {Awaited<ReturnType<typeof timeChain>>} ChainResult */

/** @param {RunControl} control */
export async function raceChains({ signal, onProgress }) {
  const timer = await timeChain('setTimeout', timeoutHost(), signal);
  onProgress(1, 2);
  await settle(0);
  const message = await timeChain('MessageChannel', messageChannelHost(), signal);
  return { timer, message };
}

/**
 * How many hops came before every later one had to wait.
 * @param {number[]} hops
 */
export function hopsBeforeClamp(hops) {
  return hops.findLastIndex((time, index) => time - (hops[index - 1] ?? 0) < CLAMPED_MS) + 1;
}
