// `slicewise/worker` on Node's threads. The suite `worker` plays more, also in browsers.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { getEventListeners } from 'node:events';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Worker } from 'node:worker_threads';
import { whenIdle } from 'slicewise/tasks';
import { connect, pool, serve } from 'slicewise/worker';
import { run } from '../../js/tools/shell.js';
import { assertSameGraph } from '../support/worker/graphs.js';
import { moduleScenarios, play, scenarios } from '../support/worker/scenarios.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');
const urlOf = (file) => new URL(`../support/worker/${file}`, import.meta.url);
const start = (file) => new Worker(urlOf(file));
const withWorkers = (name, scenario) => test(name, () => play(scenario, start, 1));

for (const entry of Object.entries({ ...scenarios, ...moduleScenarios })) withWorkers(...entry);

test('the comparison of graphs notices what a careless clone loses', () => {
  const shared = {};
  const buffer = new ArrayBuffer(1);
  for (const [a, b] of [
    [
      [shared, shared],
      [{}, {}],
    ],
    [Array(1), [undefined]],
    [Object.assign([], { extra: 1 }), []],
    [
      { a: 1, b: 2 },
      { b: 2, a: 1 },
    ],
    [new Set([0]), new Set([1])],
    [
      [new Int8Array(buffer), buffer],
      [new Int8Array(1), buffer],
    ],
  ]) {
    assert.throws(() => assertSameGraph(a, b), /differs/);
    assert.throws(() => assertSameGraph(b, a), /differs/);
  }
});

withWorkers('values from another realm, and shared memory, cross too', async ({ connect }) => {
  const worker = connect();
  const foreign = runInNewContext(`const shared = {};
    [new Map([[shared, new Set([shared])]]), Object.assign(new Date(1), { a: 1 }),
      Object.assign(new Error('text'), { code: 1 }), new Uint8Array(2000), shared]`);
  assertSameGraph(await worker.call('echo', [foreign]), structuredClone(foreign));
  const memory = new Int8Array(new SharedArrayBuffer(2000));
  (await worker.call('echo', [memory]))[0] = 5;
  assert.equal(memory[0], 5);
});

withWorkers(
  'a sparse array crosses in time with its items, not its length',
  async ({ connect }) => {
    const sparse = Object.assign([], { 4e9: 1 });
    assertSameGraph(await connect().call('echo', [sparse]), sparse);
  },
);

withWorkers('an uncaught error that ends a thread is the cause', async ({ connect }) => {
  const error = await connect()
    .call('throwElsewhere')
    .catch((error) => error);
  assert.deepEqual([error.message, error.cause.message], ['The worker has exited: stray', 'stray']);
});

withWorkers(
  'a worker that dies at any point of a call rejects it',
  async ({ pool, posted, workers }) => {
    const one = pool({ size: 1 });
    for (const messages of [1, 40, 75]) {
      posted.length = 0;
      posted.onPush = () => {
        if (posted.length >= messages) workers.at(-1).terminate();
      };
      await assert.rejects(one.call('echo', [Array(300_000).fill(0)]), /has exited/);
    }
    posted.onPush = undefined;
    await one.call('id');
    await Worker.prototype.terminate.call(workers.at(-1));
    assert.equal(await one.call('echo', [1]), 1);
  },
);

withWorkers(
  'nothing is kept of calls that have ended in any way',
  async ({ connect, pool, posted }) => {
    const lasting = new AbortController();
    const references = [];
    async function callOnce(client, round) {
      const value = round % 100 === 1 ? Array(20_000).fill({}) : { round };
      const controller = new AbortController();
      const onProgress = () => {};
      const { signal } = round % 2 ? controller : lasting;
      const call = client.call(round % 3 ? 'echo' : 'reject', [value], { signal, onProgress });
      if (round % 5 === 1) setImmediate(() => controller.abort());
      const outcome = await call.catch((error) => error);
      references.push(...[value, onProgress, outcome].map((each) => new WeakRef(each)));
    }
    for (const client of [connect(), pool({ size: 1 })]) {
      await Promise.all(Array.from({ length: 300 }, (_, round) => callOnce(client, round)));
      await client.call('id');
    }
    posted.length = 0;
    await sleep(1);
    collectGarbage();
    assert.equal(references.filter((each) => each.deref()).length, 0);
    assert.equal(getEventListeners(lasting.signal, 'abort').length, 0);
  },
);

test('a call keeps the process alive, and idle workers do not', () => {
  const source = `
    const { Worker } = require('node:worker_threads');
    const { connect, pool } = require('slicewise/worker');
    const start = () => new Worker(new URL('${urlOf('worker.js')}'));
    const [one, many] = [connect(start), pool(start)];
    const controller = new AbortController();
    many.call('spin', [], { signal: controller.signal, onProgress: () => controller.abort() })
      .catch(() => many.call('id'))
      .then(() => one.call('fail'))
      .catch(() => one.call('noteAfter', [20]))
      .then(() => console.log('answered'));`;
  assert.equal(run(process.execPath, ['-e', source], { timeout: 60_000 }), 'answered\n');
});

test('a pool has one worker less than the cores by default, from 1 to 4', async (t) => {
  const original = Object.getOwnPropertyDescriptor(globalThis, 'navigator');
  t.after(() =>
    original
      ? Object.defineProperty(globalThis, 'navigator', original)
      : delete globalThis.navigator,
  );
  for (const [hardwareConcurrency, size] of [
    [1, 1],
    [4, 3],
    [16, 4],
  ]) {
    const value = { hardwareConcurrency };
    Object.defineProperty(globalThis, 'navigator', { value, configurable: true });
    const create = t.mock.fn(() => ({ postMessage() {}, terminate() {}, addEventListener() {} }));
    const workers = pool(create);
    const calls = Promise.allSettled(Array.from({ length: 9 }, () => workers.call('id')));
    await sleep(1).then(whenIdle);
    workers.close();
    await calls;
    assert.equal(create.mock.callCount(), size);
  }
});

test('a thread that has ended before the first call rejects it', async () => {
  const worker = start('worker.js');
  await worker.terminate();
  await assert.rejects(connect(() => worker).call('id'), /ended before the first call/);
});

test('a worker that is given twice is refused, and goes on with its first call', async (t) => {
  const worker = start('worker.js');
  const two = pool(() => worker, { size: 2 });
  t.after(two.close);
  const calls = [two.call('echo', ['first']), two.call('echo', ['second'])];
  await assert.rejects(calls[1], /createWorker must return a new Worker each time/);
  assert.equal(await calls[0], 'first');
});

for (const name of ['returns', 'throws']) {
  test(`Node prints all that the last call has logged, when that call ${name}`, () => {
    const served = `const log = () => [1, 2, 3].forEach((line) => console.log(line));
      require('slicewise/worker').serve({ returns: log, throws() { throw log(); } })`;
    const program = `const start = () => new worker_threads.Worker(${JSON.stringify(served)}, { eval: true });
      require('slicewise/worker').pool(start).call('${name}').catch(() => {})`;
    const options = { encoding: 'utf8', timeout: 60_000 };
    assert.equal(execFileSync(process.execPath, ['-e', program], options), '1\n2\n3\n');
  });
}

test('wrong arguments are refused by name', async () => {
  assert.throws(() => connect({}), /connect: createWorker must be a function/);
  assert.throws(() => pool(start, { size: 0 }), /options.size must be a whole number/);
  assert.throws(() => pool(start, { workers: 2 }), /options.workers is unknown/);
  assert.throws(() => serve(), /functions must be an object/);
  assert.throws(() => serve({}), /call it inside a Worker/);
  const { call } = pool(() => undefined);
  await assert.rejects(call(start), /name must be a string/);
  await assert.rejects(call('id', 'text'), /args must be an array/);
  await assert.rejects(call('id', [], { singal: 1 }), /options.singal is unknown/);
  await assert.rejects(
    call('id', [], { transfer: new ArrayBuffer(1) }),
    /transfer must be an array/,
  );
  await assert.rejects(call('id'), /the result of createWorker must be a Worker, not undefined/);
  await assert.rejects(connect(() => new Worker('no path')).call('id'), {
    code: 'ERR_WORKER_PATH',
  });
});
