// `slicewise/worker` beside Comlink, workerpool and one bare `postMessage`.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { serve } from '../../js/tools/serve.js';
import { root, run } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';
import { medianRatio, summarise } from './measure.js';

const SIDES = ['postMessage', 'Comlink', 'workerpool', 'slicewise'];
const FLAGS = ['--js-flags=--expose-gc', '--enable-precise-memory-info'];
const median = (samples) => summarise(samples).median;

/** Gives `use` a function that calls an export of worker-page.js, in a fresh browser. */
async function inBrowser(runtime, use) {
  const outdir = join(root, 'build/bench-worker');
  await build({
    entryPoints: ['worker-page.js', 'worker-script.js'].map((file) => `tests/bench/${file}`),
    absWorkingDir: root,
    bundle: true,
    minify: true,
    globalName: 'bench',
    // workerpool asks for these only in Node.
    external: ['worker_threads', 'os', 'child_process'],
    outdir,
  });
  writeFileSync(join(outdir, 'index.html'), '<!doctype html><script src=worker-page.js></script>');
  const server = await serve(outdir);
  const browser = await launch(runtime, runtime === 'chromium' ? FLAGS : []);
  try {
    const page = await openPage(browser, server.url);
    // From a timer, since Firefox optimises less in what its debugger has called.
    const inPage = (name, ...args) =>
      new Promise((resolve) => setTimeout(resolve)).then(() => bench[name](...args));
    return await use((...call) => page.evaluate(inPage, ...call), browser);
  } finally {
    await browser.close();
    server.close();
  }
}

/** Each round starts with another side. */
async function sampleSides(rounds, sample) {
  const samples = Object.fromEntries(SIDES.map((side) => [side, []]));
  for (let round = 0; round < rounds; round++) {
    for (const index of SIDES.keys()) {
      const side = SIDES[(index + round) % SIDES.length];
      samples[side].push(await sample(side));
    }
  }
  return samples;
}

export const benchCalls = (runtime, { rounds = 5, scale = 1 }) =>
  inBrowser(runtime, async (call) => {
    const tiny = await sampleSides(3 * rounds, (side) => call('callOften', side, 500));
    const large = await sampleSides(rounds, (side) => call('sendRows', side, 500_000 * scale));
    const times = (side) => large[side].map(({ ms }) => ms);
    const blocks = (side) => large[side].flatMap((sample) => sample.blocks);
    return SIDES.map((side) => ({
      runtime,
      side,
      'rows, ms': median(times(side)),
      '÷ postMessage': medianRatio(times(side), times('postMessage')),
      'median block, ms': median(blocks(side)),
      'longest block, ms': Math.max(...blocks(side)),
      'tiny call, µs': median(tiny[side]),
      '÷ Comlink': medianRatio(tiny[side], tiny.Comlink),
    }));
  });

/** The workers' heaps count only here. */
async function megabytesOfRenderers(browser) {
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const kilobytes = run('ps', ['-o', 'rss=', '-p', ids.join()]).trim().split(/\s+/);
  return kilobytes.reduce((sum, each) => sum + each / 1000, 0);
}

export const benchSession = () =>
  inBrowser('chromium', async (call, browser) => {
    const rows = [];
    async function note(after, answers) {
      rows.push({
        after,
        "page's heap, MB": (await call('restingHeap')) / 1e6,
        'processes, MB': await megabytesOfRenderers(browser),
        ...(answers && {
          'next answer, ms': median(answers),
          'slowest, ms': Math.max(...answers),
        }),
      });
    }
    for (const total of [10_000, 20_000]) {
      await call('callOften', 'slicewise', 10_000);
      await note(`${total} calls`);
    }
    const single = [];
    while (single.length < 5) {
      await call('restingHeap');
      single.push(...(await call('stopOften', 1)));
    }
    await note('5 forced stops, with rests', single);
    for (let total = 50; total <= 200; total += 50) {
      await note(`${total} forced stops in a row`, await call('stopOften', 50));
    }
    return rows;
  });
