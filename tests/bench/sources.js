// The sources and `stringifyStream`, beside the blocking code that they replace. Runs bundled, in a
// browser.
import { items, jsonLines, stringifyStream } from 'slicewise/json';
import { filter, forEach, lines } from 'slicewise/tasks';
import { records, timed } from './json.js';
import { medianRatio, summarise } from './measure.js';

const linesOf = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** Both ways of a loop give the sum of what `weigh` gives for the items. */
function loops(readAll, source, weigh) {
  return {
    async blocking() {
      let sum = 0;
      for (const item of await readAll()) sum += weigh(item);
      return sum;
    },
    async sliced() {
      let sum = 0;
      await forEach(source, (item) => {
        sum += weigh(item);
      });
      return sum;
    },
  };
}

function exporting(rows, indent) {
  return {
    blocking: () => new Blob([JSON.stringify(rows, null, indent)]).size,
    sliced: async () => (await new Response(stringifyStream(rows, { indent })).blob()).size,
  };
}

/** For an input, and for the way to its whole text. */
const READINGS = {
  lines: (input, read) =>
    loops(
      async () => (await read()).split('\n'),
      lines(input),
      (line) => Number(line.includes('"trade"')),
    ),
  jsonLines: (input, read) =>
    loops(
      async () =>
        (await read())
          .trimEnd()
          .split('\n')
          .map((line) => JSON.parse(line)),
      jsonLines(input),
      (row) => row.id,
    ),
  items: (input, read) =>
    loops(
      async () => JSON.parse(await read()),
      items(input),
      (row) => row.id,
    ),
};

async function compare(work, { blocking, sliced }, rounds) {
  const [blockingMs, slicedMs, blocks] = [[], [], []];
  for (let round = 0; round < rounds; round++) {
    const [expected, sample] = [await timed(blocking), await timed(sliced)];
    if (sample.result !== expected.result) throw new Error(`${work} gave another result`);
    blockingMs.push(expected.ms);
    slicedMs.push(sample.ms);
    blocks.push(...sample.blocks);
  }
  return {
    work,
    'blocking, ms': summarise(blockingMs).median,
    'sliced, ms': summarise(slicedMs).median,
    '÷ blocking': medianRatio(slicedMs, blockingMs),
    'median block, ms': summarise(blocks).median,
    'longest block, ms': Math.max(...blocks),
  };
}

export async function benchmarkSources(_side, { megabytes, rounds }) {
  const make = () => records(megabytes * 1e6);
  const rows = [];
  for (const [name, reading] of Object.entries(READINGS)) {
    const file = new Blob([name === 'items' ? JSON.stringify(make()) : linesOf(make())]);
    const text = await file.text();
    rows.push(
      await compare(
        `${name}, a file`,
        reading(file, () => file.text()),
        rounds,
      ),
    );
    rows.push(
      await compare(
        `${name}, a string`,
        reading(text, () => text),
        rounds,
      ),
    );
  }
  rows.push(await compare('stringifyStream', exporting(make(), 0), rounds));
  rows.push(await compare('stringifyStream, indented', exporting(make(), 2), rounds));
  return rows;
}

/** A download in which the middle comes that many times. */
async function* download(start, middle, times, end) {
  const encoder = new TextEncoder();
  const bytes = encoder.encode(middle);
  yield encoder.encode(start);
  for (let count = 0; count < times; count++) yield bytes;
  yield encoder.encode(end);
}

/** Each search keeps one record of every megabyte. The heap is read with garbage, and without. */
export async function benchmarkHugeFile(_side, { megabytes }) {
  const part = records(1e6);
  const asLines = () => download('', linesOf(part), megabytes, '');
  const asArray = () => download('[', `${JSON.stringify(part).slice(1, -1)},`, megabytes, '0]');
  const search = (source, options) =>
    filter(source, (_, index) => index % part.length === 1, options);
  const works = {
    lines: (options) => search(lines(asLines()), options),
    jsonLines: (options) => search(jsonLines(asLines()), options),
    items: (options) => search(items(asArray()), options),
    stringifyStream: (options) =>
      stringifyStream(Array(megabytes).fill(part), options).pipeTo(new WritableStream()),
  };
  const rows = [];
  for (const [work, run] of Object.entries(works)) {
    globalThis.gc();
    const before = performance.memory.usedJSHeapSize;
    const growth = () => (performance.memory.usedJSHeapSize - before) / 1e6;
    const row = {
      work,
      MB: 0,
      peak: 0,
      'held at a tenth': undefined,
      'held at nine tenths': undefined,
    };
    const held = () => globalThis.gc() ?? growth();
    await run({
      onProgress(done) {
        row.MB = done / 1e6;
        row.peak = Math.max(row.peak, growth());
        if (row.MB > 0.1 * megabytes) row['held at a tenth'] ??= held();
        if (row.MB > 0.9 * megabytes) row['held at nine tenths'] ??= held();
      },
    });
    rows.push(row);
  }
  return rows;
}
