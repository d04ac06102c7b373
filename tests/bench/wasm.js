// Prebuilt modules as they are, and rewritten by `slicewise/wasm`.
import { launch, openPage } from '../support/browser.js';
import { subject } from '../support/wasm/modules.js';
import { serveSite } from '../wasm/site.js';
import { medianRatio, summarise } from './measure.js';

/** Under its debugger, Firefox would record a stack for each promise, which users do not pay for. */
const WITHOUT_ASYNC_STACKS = { extraPrefsFirefox: { 'javascript.options.asyncstack': false } };

const FILES = {
  sqlite: 'sql-wasm-browser.wasm',
  brotli: 'brotli_wasm_bg.wasm',
  png: 'decode.wasm',
};

/**
 * Runs in the page. The sides take turns, and the first round only warms them up. Watching the
 * blocks costs time, so the watched run is not a timed one.
 */
async function timeWork(work, rounds) {
  // From a timer, since Firefox optimises less in what its debugger has called.
  await new Promise((resolve) => setTimeout(resolve));
  const sides = [];
  for (const [name, loader] of Object.entries(app.sides)) {
    sides.push({ name, once: await app.works[work](loader()), times: [] });
  }
  const digests = new Set();
  for (let round = 0; round <= rounds; round++) {
    for (const { once, times } of sides) {
      await new Promise((resolve) => setTimeout(resolve, 20));
      const start = performance.now();
      const result = await once();
      if (round > 0) times.push(performance.now() - start);
      digests.add(await app.digest(result));
    }
  }
  if (digests.size !== 1) throw new Error('The sides gave different results');
  const stop = app.watchBlocks();
  await sides.at(-1).once();
  // Shorter ones are the watcher's own turns while the queue waits for a frame: Firefox's clock
  // makes some of those 1 ms long.
  const blocks = stop().filter((block) => block > 1);
  return { blocks, times: Object.fromEntries(sides.map(({ name, times }) => [name, times])) };
}

/** Runs in the page. Times `instantiate` up to the moment at which it hands its result to the engine. */
async function timeRewriting(file) {
  const bytes = await app.bytesOf(file);
  const { compile } = WebAssembly;
  const runs = [];
  for (let round = 0; round < 9; round++) {
    const start = performance.now();
    WebAssembly.compile = (result) => {
      if (result.length > bytes.byteLength)
        runs.push({ time: performance.now() - start, size: result.length });
      return compile(result);
    };
    // Without its imports, the module is compiled and then fails to link.
    await app.instantiate(bytes).catch(() => {});
  }
  WebAssembly.compile = compile;
  return {
    speeds: runs.map(({ time }) => bytes.byteLength / 1000 / time),
    growth: runs[0].size / bytes.byteLength,
  };
}

/** Runs in the page. Gives each side's times for many calls: into wasm, and out to an import. */
async function timeCalls(bytes, rounds) {
  await new Promise((resolve) => setTimeout(resolve));
  const [SHORT_CALLS, IMPORT_CALLS] = [20_000, 1e6];
  const imports = { env: { visit: (visits) => (visits < IMPORT_CALLS ? 1 : 0) } };
  const original = (await WebAssembly.instantiate(Uint8Array.from(bytes), imports)).instance;
  const { instance, call } = await app.instantiate(Uint8Array.from(bytes), imports);
  const inARow = (once) => async () => {
    for (let done = 0; done < SHORT_CALLS; done++) await once(10);
  };
  const sides = {
    promising: [SHORT_CALLS, inARow(WebAssembly.promising(original.exports.sum))],
    call: [SHORT_CALLS, inARow((argument) => call('sum', [argument]))],
    original: [IMPORT_CALLS, original.exports.visitUntilZero],
    onOwnStack: [IMPORT_CALLS, WebAssembly.promising(original.exports.visitUntilZero)],
    direct: [IMPORT_CALLS, instance.exports.visitUntilZero],
    job: [IMPORT_CALLS, () => call('visitUntilZero')],
  };
  const times = Object.fromEntries(Object.keys(sides).map((name) => [name, []]));
  for (let round = 0; round <= rounds; round++) {
    for (const [name, [count, work]] of Object.entries(sides)) {
      await new Promise((resolve) => setTimeout(resolve, 20));
      const start = performance.now();
      await work();
      if (round > 0) times[name].push(((performance.now() - start) * 1000) / count);
    }
  }
  return times;
}

async function callRows(browser, url, rounds) {
  const page = await openPage(browser, url);
  const times = await page.evaluate(timeCalls, [...subject], rounds);
  await page.close();
  return [
    {
      work: 'short calls in a row',
      'promising, µs each': summarise(times.promising).median,
      'as a job, µs each': summarise(times.call).median,
      'as a job ÷ promising': medianRatio(times.call, times.promising),
    },
    {
      work: 'calls of an import',
      'original, µs each': summarise(times.original).median,
      'as a job ÷ original': medianRatio(times.job, times.original),
      'as a job ÷ promising': medianRatio(times.job, times.onOwnStack),
      'called directly ÷ original': medianRatio(times.direct, times.original),
    },
  ];
}

async function rowOf(browser, url, work, rounds) {
  const page = await openPage(browser, url);
  const { times, blocks } = await page.evaluate(timeWork, work, rounds);
  // Last, since a browser that has just started is busy for a while.
  const { speeds, growth } = await page.evaluate(timeRewriting, FILES[work]);
  await page.close();
  return {
    work,
    'original, ms': summarise(times.original).median,
    'as a job ÷ original': medianRatio(times.job, times.original),
    'called directly ÷ original': medianRatio(times.direct, times.original),
    'median block, ms': summarise(blocks).median,
    'longest block, ms': Math.max(...blocks),
    'bytes ÷ original': growth,
    'rewriting, MB/s': summarise(speeds).median,
  };
}

/** The same decoder on the same PNG, compiled with the C library, beside its own blocking build. */
async function everyBlockRow(rounds) {
  const { benchCLibraries } = await import('./c-libraries.js');
  const [blocking, ...others] = await benchCLibraries({ rounds, works: ['png'] });
  const row = others.find(({ side }) => side === 'JSPI, every block');
  return {
    runtime: 'chromium',
    work: 'png, EVERY_BLOCK',
    'original, ms': blocking['time, ms'],
    'as a job ÷ original': row['÷ blocking'],
    'longest block, ms': row['longest block, ms'],
    'bytes ÷ original': row['wasm, bytes'] / blocking['wasm, bytes'],
  };
}

export async function benchWasm({ runtimes, rounds = 15 }) {
  const site = await serveSite();
  const rows = [];
  try {
    for (const runtime of runtimes) {
      const browser = await launch(runtime, [], WITHOUT_ASYNC_STACKS);
      try {
        for (const work of Object.keys(FILES))
          rows.push({ runtime, ...(await rowOf(browser, site.url, work, rounds)) });
        for (const row of await callRows(browser, site.url, rounds)) rows.push({ runtime, ...row });
      } finally {
        await browser.close();
      }
    }
  } finally {
    site.close();
  }
  if (runtimes.includes('chromium')) rows.push(await everyBlockRow(rounds));
  return rows;
}
