import { createScheduler } from 'slicewise/create';
import { virtualHost } from './virtual-host.js';

/**
 * A real scheduler on a host whose clock moves only when it is told to.
 * @param {number} [gap] How long the host keeps the thread before each slice.
 */
export function onVirtualClock(gap = 0) {
  const host = virtualHost({ gap });
  const { setTimer, spend, drain } = host;
  return { scheduler: createScheduler(host), setTimer, spend, drain };
}
