// What slicing costs a loop of tiny items. Runs in Node and, bundled, in a browser.
import { forEach, forEachRange } from 'slicewise/tasks';
import { watchBlocks } from './blocks.js';
import { medianRatio, summarise } from './measure.js';

const checksum = new Int32Array(1);

/** The item of every loop: about 20 ns of arithmetic that no compiler can drop or overlap. */
function mixIn(item) {
  let hash = checksum[0] ^ item;
  for (let round = 0; round < 12; round++) hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  checksum[0] = hash;
}

function takeChecksum() {
  const [value] = checksum;
  checksum[0] = 0;
  return value;
}

function plainLoop(items) {
  for (let i = 0; i < items.length; i++) mixIn(items[i]);
}

/** The least that a loop can cost if it reads the clock as often as `forEach` must. */
function withClockReads(items) {
  const clock = performance;
  for (let start = 0; start < items.length; start += 32) {
    const end = Math.min(start + 32, items.length);
    for (let i = start; i < end; i++) mixIn(items[i]);
    clock.now();
  }
}

const withForEach = (items) => forEach(items, mixIn);

const withRanges = (items) =>
  forEachRange(items.length, (start, end) => {
    for (let i = start; i < end; i++) mixIn(items[i]);
  });

/** Other visitors and kinds of items, after which the engine no longer inlines the call. */
async function letOthersCall() {
  const numbers = Array.from({ length: 20_000 }, (_, i) => i);
  const lists = [
    numbers,
    numbers.map(String),
    Float64Array.from(numbers),
    Uint8Array.from(numbers),
  ];
  const visitors = [
    (a, b) => a + b,
    (a, b) => a < b,
    (a, b) => [a, b],
    (a, b) => ({ a, b }),
    (a, b) => `${a}${b}`,
    Math.max,
    Math.min,
    Object.is,
  ];
  for (const visit of visitors) {
    for (const list of lists) await forEach(list, visit);
    await forEachRange(1_000_000, visit);
  }
}

async function compare(workload, sliced, items, rounds) {
  const plainTimes = [];
  const slicedTimes = [];
  const slices = [];
  for (let round = 0; round < rounds; round++) {
    const plainStart = performance.now();
    plainLoop(items);
    const expected = takeChecksum();
    const start = performance.now();
    plainTimes.push(start - plainStart);

    const stop = watchBlocks();
    await sliced(items);
    const result = takeChecksum();
    slicedTimes.push(performance.now() - start);
    slices.push(...stop());
    if (result !== expected) throw new Error(`${workload} gave ${result} instead of ${expected}`);
  }
  const plainMs = summarise(plainTimes).median;
  return {
    workload,
    'item, ns': (plainMs * 1e6) / items.length,
    'plain, ms': plainMs,
    'sliced, ms': summarise(slicedTimes).median,
    '÷ plain': medianRatio(slicedTimes, plainTimes),
    'median slice, ms': summarise(slices).median,
  };
}

/**
 * Run it once in a fresh process or page: the first two rows need code that nobody has used.
 * In Firefox let the page start it: the sliced loops run slower under Puppeteer's `evaluate`.
 */
export async function benchmarkForEach(_side, { length, rounds }) {
  const items = new Int32Array(length).map((_, i) => i);
  const row = (workload, sliced) => compare(workload, sliced, items, rounds);
  const rows = [await row('forEach', withForEach), await row('forEachRange', withRanges)];
  rows.push(await row('Unsliced, with a clock read every 32 items', withClockReads));
  await letOthersCall();
  rows.push(await row('forEach, after other callers', withForEach));
  rows.push(await row('forEachRange, after other callers', withRanges));
  return rows;
}
