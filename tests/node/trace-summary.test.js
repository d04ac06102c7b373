import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createScheduler } from 'slicewise/create';
import { startTrace, summarize, toChromeTrace } from 'slicewise/trace';
import { virtualHost } from '../support/virtual-host.js';

/** Records tasks, each given as its name, the cost of each of its runs, and its options. */
function record(tasks, capacity) {
  const host = virtualHost();
  const scheduler = createScheduler(host);
  const trace = startTrace({ scheduler, capacity });
  for (const [name, [...costs], options] of tasks) {
    function work() {
      host.spend(costs.shift());
      return costs.length > 0 ? work : null;
    }
    Object.defineProperty(work, 'name', { value: name });
    scheduler.unstable_scheduleCallback(3, work, options);
  }
  host.drain();
  return trace.stop();
}

test('there is one row for each name, the longest run first', () => {
  const recording = record([
    ['many', [3, 3, 3]],
    ['__proto__', [4]],
    ['many', [1]],
    ['delayed', [8], { delay: 12 }],
  ]);
  const saved = JSON.stringify(recording);
  assert.deepEqual(summarize(recording), [
    { name: 'delayed', runs: 1, total: 8, longest: 8, longestWait: 2 },
    { name: '__proto__', runs: 1, total: 4, longest: 4, longestWait: 9 },
    { name: 'many', runs: 4, total: 10, longest: 3, longestWait: 13 },
  ]);
  assert.equal(JSON.stringify(recording), saved);
  assert.deepEqual(summarize(record([])), []);
});

test("a task's own earlier runs are no wait, even when they were dropped", () => {
  for (const capacity of [1, 5, 100]) {
    const rows = summarize(record([['long', Array(20).fill(5)]], capacity));
    assert.deepEqual(
      rows.map((row) => row.longestWait),
      capacity === 1 ? [] : [0],
    );
  }
});

test('a recording saved by version 1 is summarized and exported', () => {
  const saved = JSON.parse(readFileSync(new URL('fixtures/recording-1.json', import.meta.url)));
  assert.deepEqual(summarize(saved), [
    { name: 'render', runs: 2, total: 12, longest: 6, longestWait: 2 },
    { name: 'takeTurn', runs: 2, total: 9, longest: 6, longestWait: 14 },
    { name: 'click', runs: 1, total: 2, longest: 2, longestWait: 3 },
    { name: 'endSlice', runs: 1, total: 0, longest: 0, longestWait: 0 },
  ]);
  const { traceEvents } = JSON.parse(toChromeTrace(saved));
  assert.equal(traceEvents.filter(({ ph }) => ph === 'X').length, 10);
});

test('what is no recording is refused with its cause', () => {
  const recording = record([['one', [1]]]);
  const exported = toChromeTrace(recording);
  for (const read of [summarize, toChromeTrace]) {
    const message = new RegExp(`^${read.name}: expected a recording`);
    for (const wrong of [undefined, null, recording.runs, exported, JSON.parse(exported)]) {
      assert.throws(() => read(wrong), { name: 'TypeError', message });
    }
    for (const run of [null, { ...recording.runs[0], end: null }]) {
      const runs = [...recording.runs, run];
      assert.throws(() => read({ ...recording, runs }), /runs\[1] is incomplete/);
    }
  }
});
