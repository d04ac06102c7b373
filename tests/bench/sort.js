// What slicing costs a sort. Runs in Node and, bundled, in a browser.
import { sort } from 'slicewise/tasks';
import { watchBlocks } from './blocks.js';
import { COMPARISONS, checkSameRows, makeCustomers } from './customers.js';
import { medianRatio, summarise } from './measure.js';

/** Other comparisons and kinds of items, after which the engine no longer inlines the call. */
async function letOthersSort() {
  const rows = makeCustomers(20_000);
  const cents = rows.map((row) => row.cents);
  for (const compare of Object.values(COMPARISONS)) await sort(rows, compare);
  await sort(rows, (a, b) => a.name.localeCompare(b.name));
  await sort(rows, (a, b) => b.id - a.id);
  await sort(rows.map((row) => row.name));
  await sort(cents, (a, b) => a - b);
  await sort(
    cents.map((each) => each / 100),
    (a, b) => b - a,
  );
  await sort(Float64Array.from(cents));
}

/** Run it once in a fresh process or page. No round is dropped, so the first has cold code. */
export async function benchmarkSort(_side, { by, afterOthers, length, rounds }) {
  const rows = makeCustomers(length);
  const compare = COMPARISONS[by];
  if (afterOthers) await letOthersSort();
  // Or the first sort would pay for collecting what making the rows left behind.
  globalThis.gc();

  const blocking = [];
  const sliced = [];
  const blocks = [];
  for (let round = 0; round < rounds; round++) {
    const blockingStart = performance.now();
    const expected = rows.toSorted(compare);
    blocking.push(performance.now() - blockingStart);
    // The host catches up on what the blocking sort held back.
    await new Promise((resolve) => setTimeout(resolve, 50));

    const stop = watchBlocks();
    const start = performance.now();
    const sorted = await sort(rows, compare);
    sliced.push(performance.now() - start);
    blocks.push(...stop());
    checkSameRows(sorted, expected);
  }
  const [blockingMs, slicedMs] = [blocking, sliced].map((times) => summarise(times).median);
  return {
    workload: `By a ${by}${afterOthers ? ', after other sorts' : ''}`,
    'blocking, ms': blockingMs,
    'sliced, ms': slicedMs,
    '÷ blocking': medianRatio(sliced, blocking),
    'the same, first round': sliced[0] / blocking[0],
    'median block, ms': summarise(blocks).median,
    'longest block, ms': Math.max(...blocks),
  };
}
