// The page's C program in Chromium: blocking, sliced, and with Asyncify. It needs a build.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { root } from '../../js/tools/shell.js';
import { buildPreset } from '../../js/tools/toolchains.js';
import { HOME, ITERATIONS } from '../../web/c-program/views.js';
import { launch, openPage } from '../support/browser.js';
import { medianRatio, summarise } from './measure.js';

/** `flag` is the last argument of the program's `draw`. */
const SIDES = [
  { side: 'blocking', target: 'fractal_blocking', flag: false },
  { side: "sliced, the page's queue", target: 'fractal', flag: true },
  { side: 'sliced, its own queue', target: 'fractal_own_queue', flag: true },
  { side: 'Asyncify, by message', target: 'fractal_asyncify', flag: true },
  { side: 'Asyncify, emscripten_sleep', target: 'fractal_asyncify', flag: false },
];

/** Runs in the page, after the program's script. */
async function load(target, bytes) {
  const settings = { wasmBinary: new Uint8Array(bytes), scheduler: Scheduler };
  const program = {};
  program.c = await createProgram({
    ...settings,
    channel: new MessageChannel(),
    onRows(_rows, image) {
      program.image = image;
    },
    onEnd: () => program.finish(),
  });
  window.programs = { ...window.programs, [target]: program };
}

/**
 * Runs in the page. With `watch`, a chain of messages notes the longest wait for the thread; it
 * costs time, so those draws are not the timed ones.
 */
async function drawOnce({ target, flag }, view, iterations, watch) {
  const program = window.programs[target];
  const { port1, port2 } = new MessageChannel();
  program.image?.data.fill(0);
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
  await new Promise((resolve) => {
    program.finish = resolve;
    program.c._draw(view.x, view.y, view.span, iterations, flag);
  });
  takeTurn();
  port1.close();
  const checksum = program.image.data.reduce((sum, byte) => (sum * 31 + byte) | 0, 0);
  return { time: lastTurn - start, longestBlock, checksum };
}

async function openPrograms(browser, file) {
  const page = await openPage(browser);
  const { outputFiles } = await build({
    entryPoints: [join(root, 'dist/default/index.mjs')],
    bundle: true,
    globalName: 'Scheduler',
    write: false,
  });
  await page.addScriptTag({ content: outputFiles[0].text });
  for (const target of new Set(SIDES.map((side) => side.target))) {
    await page.addScriptTag({ content: String(file(target, 'cjs')) });
    await page.evaluate(load, target, [...file(target, 'wasm')]);
  }
  return page;
}

/** Draws with each side in turn. Each round starts with another, so that none is always first. */
async function takeTurns(page, rounds, iterations, watch) {
  const draws = SIDES.map(() => []);
  for (let turn = 0; turn < rounds * SIDES.length; turn++) {
    const index = (turn + Math.floor(turn / SIDES.length)) % SIDES.length;
    draws[index].push(await page.evaluate(drawOnce, SIDES[index], HOME, iterations, watch));
  }
  if (new Set(draws.flat().map((draw) => draw.checksum)).size !== 1) {
    throw new Error('The sides drew different pictures');
  }
  return draws;
}

/** @returns One row for each side. Times are medians, and so is the ratio within a round. */
export async function benchCProgram({ rounds = 9, iterations = ITERATIONS } = {}) {
  const targets = SIDES.map((side) => side.target);
  const folder = buildPreset('emscripten', targets);
  const file = (target, kind) => readFileSync(join(folder, 'programs', `${target}.${kind}`));
  const browser = await launch();
  try {
    const page = await openPrograms(browser, file);
    // Until the browser has optimised each program.
    await takeTurns(page, 1, iterations, false);
    const timed = await takeTurns(page, rounds, iterations, false);
    const watched = await takeTurns(page, Math.ceil(rounds / 3), iterations, true);
    const times = timed.map((draws) => draws.map((draw) => draw.time));
    return SIDES.map(({ side, target }, index) => ({
      side,
      'time, ms': summarise(times[index]).median,
      '÷ blocking': medianRatio(times[index], times[0]),
      'longest block, ms': summarise(watched[index].map((draw) => draw.longestBlock)).median,
      'wasm, bytes': file(target, 'wasm').length,
      'wasm and JS, gzipped':
        gzipSync(file(target, 'wasm')).length + gzipSync(file(target, 'cjs')).length,
    }));
  } finally {
    await browser.close();
  }
}
