// SQLite, zlib and stb_image in Chromium: blocking, and as jobs under JSPI and under Asyncify.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { buildPrograms } from '../c-libraries/build.js';
import { startBrowser } from '../c-libraries/open.js';
import { medianRatio, summarise } from './measure.js';

const ways = (program, hook = '') =>
  ['JSPI', 'Asyncify'].map((way) => ({
    side: way + hook,
    program: `${program}_${way.toLowerCase()}`,
  }));
const blocking = (program) => ({ side: 'blocking', program: `${program}_blocking` });
const DECODERS = [
  blocking('decode'),
  ...ways('decode', ', function entries'),
  ...ways('decode_by_block', ', every block'),
];

/** `prepare` runs in the page, and gives the call to measure. The first side is the baseline. */
const WORKS = {
  sqlite: {
    sides: [
      blocking('query'),
      ...ways('query'),
      { side: 'JSPI, no stack checks', program: 'query_unchecked_jspi' },
    ],
    prepare: () => (program) => program.query(app.sql(200_000)),
  },
  zlib: {
    sides: [blocking('compress'), ...ways('compress', ', function entries')],
    prepare: () => {
      const input = app.text(6_000_000);
      return (program) => program.compress(input, 6);
    },
  },
  jpeg: {
    sides: DECODERS,
    prepare: async () => {
      const { file } = await app.picture('jpeg', 2400, 1600);
      return (program) => program.decode(file);
    },
  },
  png: {
    sides: DECODERS,
    prepare: async () => {
      const { file } = await app.picture('png', 2400, 1600);
      return (program) => program.decode(file);
    },
  },
  'one-block loop': {
    sides: [blocking('tight_loop'), ...ways('tight_loop', ', every block')],
    prepare: () => (program) => program.mix(30_000_000),
  },
};

/**
 * Runs in the page. With `watch`, a chain of messages notes the longest wait for the thread; it
 * costs time, so those calls are not the timed ones.
 */
async function callOnce(call, program, watch) {
  const { port1, port2 } = new MessageChannel();
  const start = performance.now();
  let lastTurn = start;
  let longestBlock = 0;
  function takeTurn() {
    const now = performance.now();
    longestBlock = Math.max(longestBlock, now - lastTurn);
    lastTurn = now;
    if (watch) port2.postMessage(null);
  }
  port1.onmessage = takeTurn;
  takeTurn();
  const result = await call(program);
  takeTurn();
  port1.close();
  return { time: lastTurn - start, longestBlock, digest: await app.digest(result) };
}

/** Calls each program in turn. Each round starts with another, so that none is always first. */
async function takeTurns(page, call, programs, rounds, watch) {
  const calls = programs.map(() => []);
  for (let turn = 0; turn < rounds * programs.length; turn++) {
    const index = (turn + Math.floor(turn / programs.length)) % programs.length;
    calls[index].push(await page.evaluate(callOnce, call, programs[index], watch));
  }
  if (new Set(calls.flat().map(({ digest }) => digest)).size !== 1) {
    throw new Error('The sides gave different results');
  }
  return calls;
}

async function measureWork(page, folder, work, rounds) {
  const { sides, prepare } = WORKS[work];
  const call = await page.evaluateHandle(prepare);
  const programs = [];
  for (const { program } of sides) {
    programs.push(await page.evaluateHandle((name) => app.load(name), program));
  }
  // Until the browser has optimised each program.
  await takeTurns(page, call, programs, 1, false);
  const timed = await takeTurns(page, call, programs, rounds, false);
  const watched = await takeTurns(page, call, programs, Math.ceil(rounds / 2), true);
  const times = timed.map((calls) => calls.map(({ time }) => time));
  return sides.map(({ side, program }, index) => ({
    work,
    side,
    'time, ms': summarise(times[index]).median,
    '÷ blocking': medianRatio(times[index], times[0]),
    'longest block, ms': summarise(watched[index].map((each) => each.longestBlock)).median,
    'wasm, bytes': statSync(join(folder, `${program}.wasm`)).size,
  }));
}

/** @returns One row for each work and side. */
export async function benchCLibraries({ rounds = 15, works = Object.keys(WORKS) } = {}) {
  const sides = works.flatMap((work) => WORKS[work].sides);
  const folder = buildPrograms(sides.map(({ program }) => program));
  const browser = await startBrowser(folder);
  try {
    const rows = [];
    for (const work of works) {
      const page = await browser.open('slicewise');
      rows.push(...(await measureWork(page, folder, work, rounds)));
      await page.close();
    }
    return rows;
  } finally {
    await browser.close();
  }
}
