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
const records = (bytes) => Array.from({ length: bytes / 197 }, (_, id) => record(id));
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

const SIDES = {
  slicewise: ours,
  'js-coroutines': { parse: parseAsync, stringify: stringifyAsync },
};

/** Engines join a text's parts at its first use, so that use is timed too. */
const use = (result) => typeof result === 'string' && result.charCodeAt(result.length >> 1);

async function timed(work) {
  globalThis.gc();
  // The host catches up on what was held back.
  await new Promise((resolve) => setTimeout(resolve, 20));
  const stop = watchBlocks();
  const start = performance.now();
  const result = await work();
  use(result);
  return { ms: performance.now() - start, blocks: stop(), result };
}

export async function benchmarkJson(_side, { library, shape, megabytes, rounds }) {
  // Its usual engine waits for idle time, and watching the blocks leaves none.
  if (library === 'js-coroutines') setInternalEngine(true);
  const text = JSON.stringify(SHAPES[shape](megabytes * 1e6));
  const rows = [];
  for (const name of ['parse', 'stringify']) {
    const input = name === 'parse' ? text : JSON.parse(text);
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
    });
  }
  return rows;
}
