// Scenarios with thousands of calls or jobs, in Emscripten's default memory, which cannot grow.
import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { NO_BYTES, scenario } from './promises.js';
import { cleanups, DONE, NORMAL, settle, steps, WAIT } from './world.js';

const times = (length, call) => Array.from({ length }, call);

export default {
  '10,000 calls stand in the queue, and share one listener of their signal': scenario(async (c) => {
    const controller = new AbortController();
    const { signal } = controller;
    const start = () => times(10_000, () => c.mix(0, '', NO_BYTES, { signal }));
    const calls = start();
    assert.equal(getEventListeners(signal, 'abort').length, 1);
    await Promise.all(calls);
    assert.equal(getEventListeners(signal, 'abort').length, 0);

    const stopped = Promise.allSettled(start());
    controller.abort('enough');
    assert.ok((await stopped).every(({ reason }) => reason === 'enough'));
  }),

  'when memory runs out, spawns and calls are refused, and the program goes on': scenario(
    async (c) => {
      const NO_MEMORY = 7;
      let ended = 0;
      cleanups[0] = () => ended++;
      let spawned = 0;
      for (const size of [0, 4096]) {
        while (c._spawn(0, NORMAL, size) !== NO_MEMORY) spawned++;
      }
      assert.ok(spawned > 30, `${spawned} spawns`);
      while (ended < spawned + 2) await settle();

      steps[1] = (cancelled) => (cancelled ? DONE : WAIT);
      const controller = new AbortController();
      const calls = times(200, () => c.mix(1, '', NO_BYTES, { signal: controller.signal }));
      const settled = Promise.allSettled(calls);
      await assert.rejects(calls.at(-1), /mix: out of memory/);
      controller.abort();
      await settled;
      await c.mix(2, '', NO_BYTES, { priority: 'idle' });
    },
  ),
};
