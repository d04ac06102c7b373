// Lanes go on working, wherever a stack overflow or an error of the host interrupts them.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { virtualLanes } from './lanes/setup.js';

const program = fileURLToPath(new URL('lanes/overflow.js', import.meta.url));

// Each in a new process, where no function has been compiled yet. A small stack fills sooner.
for (const timing of ['react-19', 'react-18']) {
  for (const place of ['recursion', 'every depth', 'a commit']) {
    test(`a stack overflow in ${place} loses nothing, with ${timing}'s timing`, () => {
      const args = ['--stack-size=200', program, place, timing];
      const { stdout, stderr } = spawnSync(process.execPath, args, { timeout: 120_000 });
      assert.equal(`${stdout}${stderr}`, 'all is well\n');
    });
  }
}

for (const timing of ['react-19', 'react-18']) {
  test(`a host that throws in any one call loses no update, with ${timing}'s timing`, () => {
    const failure = new Error('the host failed');
    for (let failingCall = 1, calls = Infinity; failingCall <= calls; failingCall++) {
      const lanes = virtualLanes();
      const { world } = lanes;
      const errors = [];
      const root = lanes.createRoot({ timing, onError: (error) => errors.push(error) });
      const [node, other] = lanes.flushSync(() => [root.add({ state: 0 }), root.add()]);
      lanes.settle();

      calls = 0;
      for (const name of [
        'scheduleCallback',
        'cancelCallback',
        'shouldYield',
        'requestPaint',
        'now',
      ]) {
        const working = world.scheduler[`unstable_${name}`];
        world.scheduler[`unstable_${name}`] = (...args) => {
          if (++calls === failingCall) throw failure;
          return working(...args);
        };
      }
      const increment = () => node.update((count) => count + 1);
      world.dispatch(null, () => lanes.startTransition(increment));
      world.dispatch('scroll', increment);
      world.dispatch(null, () => lanes.flushSync(increment));
      lanes.settle();
      const failed = calls >= failingCall;
      const callsSoFar = calls;
      calls = Infinity;
      other.update('next');
      lanes.settle();
      assert.deepEqual([node.state, root.pendingLanes, errors], [3, 0, failed ? [failure] : []]);
      calls = callsSoFar;
    }
  });
}
