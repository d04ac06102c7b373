// The 50-task chain through the C scheduler, on each host that this runtime has.
import { createScheduler, immediateHost, messageChannelHost, timeoutHost } from 'slicewise/create';
import { continuations } from '../../web/benchmark/workloads.js';

const HOSTS = {
  setTimeout: timeoutHost,
  MessageChannel: messageChannelHost,
  ...(globalThis.setImmediate && { setImmediate: immediateHost }),
};

export async function chain() {
  const rows = {};
  for (const [name, makeHost] of Object.entries(HOSTS)) {
    const scheduler = createScheduler(makeHost());
    // A fast chain is repeated, since a browser's clock may step by a whole millisecond.
    let [elapsed, chains] = [0, 0];
    for (; elapsed < 30; chains++) elapsed += await continuations(scheduler, 50);
    scheduler.dispose();
    rows[name] = [elapsed / chains];
  }
  return rows;
}
