// What a call into a worker costs the page. Runs bundled, in a browser.
import { wrap } from 'comlink';
import { pool } from 'slicewise/worker';
import workerpool from 'workerpool';
import { watchBlocks } from './blocks.js';

const SCRIPT = 'worker-script.js';
const start = (name) => new Worker(SCRIPT, { name });
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const ours = pool(() => start('slicewise'), { size: 1 });

/** Each makes a function that sends a value to a worker, and resolves to what comes back. */
const SIDES = {
  postMessage() {
    const worker = start('postMessage');
    return (value) =>
      new Promise((resolve) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.postMessage(value);
      });
  },
  Comlink() {
    const remote = wrap(start('Comlink'));
    return (value) => remote.echo(value);
  },
  workerpool() {
    const workers = workerpool.pool(SCRIPT, { maxWorkers: 1, workerOpts: { name: 'workerpool' } });
    return (value) => workers.exec('echo', [value]);
  },
  slicewise: () => (value) => ours.call('echo', [value]),
};

const echoes = {};

async function echoOf(side) {
  echoes[side] ??= SIDES[side]();
  await echoes[side](0);
  return echoes[side];
}

const row = (id) => ({
  id,
  name: `Customer ${(id * 7919) % 100_003}`,
  email: `customer${id}@example.com`,
  active: id % 3 > 0,
  balance: ((id * 104_729) % 1_000_000) / 100,
});

let rows;

export async function sendRows(side, length) {
  const echo = await echoOf(side);
  rows ??= Array.from({ length }, (_, id) => row(id));
  globalThis.gc?.();
  await sleep(50);
  const stop = watchBlocks();
  const began = performance.now();
  const result = await echo(rows);
  const ms = performance.now() - began;
  const blocks = stop();
  if (JSON.stringify(result) !== JSON.stringify(rows)) throw new Error(`${side} changed the rows`);
  return { ms, blocks };
}

/** Microseconds for one call, when each waits for the call before it. */
export async function callOften(side, count) {
  rows = undefined;
  const echo = await echoOf(side);
  const began = performance.now();
  for (let id = 0; id < count; id++) await echo({ id });
  return ((performance.now() - began) * 1000) / count;
}

/** Aborts endless calls, and gives the milliseconds from each abort to the next call's answer. */
export async function stopOften(count) {
  const times = [];
  while (times.length < count) {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    await ours.call('spin', [], options).catch(() => {});
    const began = performance.now();
    await ours.call('echo', [0]);
    times.push(performance.now() - began);
  }
  return times;
}

/** The page's heap, once Chromium has ended the terminated workers, which takes it 2 s. */
export async function restingHeap() {
  await sleep(2500);
  await ours.call('collectGarbage');
  globalThis.gc();
  return performance.memory.usedJSHeapSize;
}
