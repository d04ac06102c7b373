// Exported traces, as Chrome DevTools reads them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadInDevTools } from '../support/trace-engine.js';
import { clock, drain, host, scheduler, tasks } from '../support/virtual-page.js';

const { startTrace, toChromeTrace } = await import('slicewise/trace');

/** The entries of each track that are nested in no other, as [name, microseconds]. */
async function tracksOf(recording) {
  const { threads } = await loadInDevTools(toChromeTrace(recording));
  const outermost = ({ tree }) => [...tree.roots].map(({ entry }) => [entry.name, entry.dur]);
  return Object.fromEntries(threads.map((thread) => [thread.name, outermost(thread)]));
}

test('DevTools loads an export, and shows each run on the track of its priority', async () => {
  const trace = startTrace();
  scheduler.unstable_scheduleCallback(2, function click() {
    host.spend(1);
  });
  tasks.forEach(Array(6), () => host.spend(1), { name: '<b>"index"', priority: 'low' });
  await drain();
  assert.deepEqual(await tracksOf(trace.stop()), {
    Slices: [
      ['slice', 5000],
      ['slice', 2000],
    ],
    UserBlocking: [['click', 1000]],
    Low: [
      ['<b>"index"', 4000],
      ['<b>"index"', 2000],
    ],
  });
});

test('runs and slices that a coarse clock gives no length are not nested in the next', async () => {
  clock.step = 1;
  const trace = startTrace();
  const costs = [0, 0, 0.25, 2, 0, 0.25, 0, 3, 0];
  for (const cost of costs) {
    scheduler.unstable_scheduleCallback(3, () => scheduler.unstable_requestPaint(host.spend(cost)));
  }
  await drain();
  const { Normal, Slices } = await tracksOf(trace.stop());
  for (const track of [Normal, Slices]) {
    assert.deepEqual(
      track.map(([, microseconds]) => Math.round(microseconds / 1000)),
      costs.map(Math.floor),
    );
  }
});
