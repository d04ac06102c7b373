// What slicing costs JSON, beside the built-in functions. Runs bundled, in a browser.
import {
  parseAsync,
  useInternalEngine as setInternalEngine,
  stringifyAsync,
} from 'js-coroutines/dist/es6/index.js';
import * as ours from 'slicewise/json';
import { watchBlocks } from './blocks.js';
import { medianRatio, summarise } from './measure.js';

const record = (id) => ({
  id,
  name: `Customer ${(id * 7919) % 100_003}`,
  email: `customer${id}@example.com`,
  active: id % 3 > 0,
  balance: ((id * 104_729) % 1_000_000) / 100,
  tags: ['new', 'newsletter', 'trade'].slice(id % 3),
  address: { street: `${id % 200} High Street`, city: 'Zürich', zip: 8000 + (id % 99) },
});
export const records = (bytes) => Array.from({ length: bytes / 197 }, (_, id) => record(id));
const LINE = 'A line of a long report, with "quotes" in it and enough words to fill the page.\n';

/** Each makes a value whose JSON has about that many bytes. */
const SHAPES = {
  'long array': records,
  'wide object': (bytes) =>
    Object.fromEntries(records(bytes * 0.93).map((r) => [`user-${r.id}`, r])),
  'deep array': (bytes) => ({ data: { pages: [{ result: { rows: records(bytes) } }] }, ok: true }),
  'huge strings': (bytes) =>
    [1, 2, 3, 4].map((n) => n + LINE.repeat(bytes / 4 / (LINE.length + 3))),
};

class Customer {
  constructor(id) {
    this.id = id;
  }
  toJSON() {
    return record(this.id);
  }
}

class Money {
  constructor(amount) {
    this.amount = amount;
  }
  toJSON() {
    return this.amount.toFixed(2);
  }
}

/** Likewise, for values that parsing would not give back. */
const WRITTEN_SHAPES = {
  'typed array': (bytes) => Float32Array.from({ length: bytes / 25 }, (_, i) => i / 7),
  'records with toJSON': (bytes) => records(bytes).map(({ id }) => new Customer(id)),
  'fields with toJSON': (bytes) =>
    records(bytes).map((r) => ({ ...r, balance: new Money(r.balance) })),
};

const SIDES = {
  slicewise: ours,
  'js-coroutines': { parse: parseAsync, stringify: stringifyAsync },
};

/** Engines join a text's parts at its first use, so that use is timed too. */
const use = (result) => typeof result === 'string' && result.charCodeAt(result.length >> 1);

export async function timed(work) {
  globalThis.gc();
  // The host catches up on what was held back.
  await new Promise((resolve) => setTimeout(resolve, 20));
  const stop = watchBlocks();
  const start = performance.now();
  const result = await work();
  use(result);
  return { ms: performance.now() - start, blocks: stop(), result };
}

/**
 * The most that the heap grows, garbage included. It can be read only between steps, so this misses
 * whatever the built-in function frees before it returns.
 */
async function peakBytes(work) {
  globalThis.gc();
  const before = performance.memory.usedJSHeapSize;
  let peak = before;
  function onProgress() {
    peak = Math.max(peak, performance.memory.usedJSHeapSize);
  }
  use(await work({ onProgress }));
  onProgress();
  return peak - before;
}

export async function benchmarkJson(_side, { library, shape, megabytes, rounds }) {
  // Its usual engine waits for idle time, and watching the blocks leaves none.
  if (library === 'js-coroutines') setInternalEngine(true);
  const make = () => (SHAPES[shape] ?? WRITTEN_SHAPES[shape])(megabytes * 1e6);
  const text = JSON.stringify(make());
  const inputs = SHAPES[shape]
    ? { parse: () => text, stringify: () => JSON.parse(text) }
    : { stringify: make };
  const rows = [];
  for (const name of Object.keys(inputs)) {
    const input = inputs[name]();
    const [builtIn, sliced, blocks] = [[], [], []];
    for (let round = 0; round < rounds; round++) {
      builtIn.push((await timed(() => JSON[name](input))).ms);
      const sample = await timed(() => SIDES[library][name](input));
      sliced.push(sample.ms);
      blocks.push(...sample.blocks);
      if (round > 0 || library !== 'slicewise') continue;
      const written = name === 'parse' ? JSON.stringify(sample.result) : sample.result;
      if (written !== text) throw new Error(`${name} gave another result for the ${shape}`);
    }
    const [builtInMs, slicedMs] = [builtIn, sliced].map((times) => summarise(times).median);
    rows.push({
      library,
      work: `${name}, ${shape}`,
      MB: text.length / 1e6,
      'built-in, ms': builtInMs,
      'sliced, ms': slicedMs,
      '÷ built-in': medianRatio(sliced, builtIn),
      'median block, ms': summarise(blocks).median,
      'longest block, ms': Math.max(...blocks),
      ...(library === 'slicewise' && {
        'peak heap ÷ built-in':
          (await peakBytes((options) => SIDES[library][name](input, options))) /
          (await peakBytes(() => JSON[name](input))),
      }),
    });
  }
  return rows;
}
