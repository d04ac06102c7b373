// Apart from tests/node, since it takes seconds and two gigabytes. This is the one test in which the
// shipped wasm, with its 32-bit sizes, and the glue's arrays grow to the limit.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createScheduler } from 'slicewise/create';
import { virtualHost } from '../support/virtual-host.js';

test('the task after 12 million is refused, and all that was queued runs', () => {
  const host = virtualHost();
  const s = createScheduler(host);
  let ran = 0;
  const schedule = () => s.unstable_scheduleCallback(3, work);
  const work = () => void ran++;
  const first = schedule();
  for (let i = 1; i < 12_000_000; i++) schedule();
  assert.throws(schedule, /^RangeError: .*limit of 12000000 tasks/);
  s.unstable_cancelCallback(first);
  schedule();
  host.drain();
  assert.equal(ran, 12_000_000);
});
