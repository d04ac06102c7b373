// Overflows the stack inside lanes, and checks that just the calls which returned took effect:
// node overflow.js PLACE TIMING
import assert from 'node:assert/strict';
import { createRoot, flushSync, getNextLanes, IdleLane, startTransition } from 'slicewise/lanes';
import { settled } from './real-queue.js';

const [place, timing] = process.argv.slice(2);
const errors = [];
const options = { timing, onError: (error) => errors.push(error) };
const root = createRoot(options);
const node = root.add({ state: 0 });
const added = [];
const doomed = Array.from({ length: 100 }, () => root.add());
let updates = 0;

function update(lane) {
  node.update((count) => count + 1, lane);
  updates++;
}

const CALLS = [
  () => update(),
  () => update(IdleLane),
  () => startTransition(update),
  () => flushSync(update),
  () => {
    added[added.length] = root.add({ state: 'added' });
  },
  () => {
    doomed[doomed.length - 1].remove();
    doomed.length--;
  },
  () => createRoot(options).free(),
  () => getNextLanes({ pendingLanes: 32 }),
];

/** Calls from the end of the stack, then with a little more room each time, until it has worked. */
function atEveryDepth(call) {
  let successes = 0;
  (function dive() {
    try {
      dive();
    } catch {}
    if (successes === 20) return;
    call();
    successes++;
  })();
  assert.equal(successes, 20);
}

function allAtEveryDepth() {
  for (const call of CALLS) {
    atEveryDepth(call);
    // Again as a repeat of the latest change, for which lanes check less of the stack.
    call();
    atEveryDepth(call);
  }
}

const PLACES = {
  recursion() {
    const inFlushSync = () => flushSync(() => [update(), inFlushSync()]);
    const inTransition = () => startTransition(() => [update(), inTransition()]);
    const plainly = () => [update(), plainly()];
    for (const recurse of [inFlushSync, inTransition, plainly]) {
      assert.throws(recurse, /^RangeError: Maximum call stack/);
    }
  },
  'every depth': allAtEveryDepth,
  'a commit': () => flushSync(() => createRoot(options).add({ commit: allAtEveryDepth })),
};

PLACES[place]();
await settled();
assert.deepEqual([errors, node.state, root.pendingLanes], [[], updates, 0]);

const shown = [];
flushSync(() => {
  createRoot().add({ state: 'new root', commit: (state) => shown.push(state) });
  for (const child of [...added, ...doomed]) child.update('updated');
});
assert.deepEqual(shown, ['new root']);
assert.ok([...added, ...doomed].every((child) => child.state === 'updated'));
console.log('all is well');
