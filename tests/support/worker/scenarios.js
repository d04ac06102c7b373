// What `slicewise/worker` does in every runtime. A scenario throws if something is wrong.
import { JobController, run } from 'slicewise/tasks';
import { startTrace } from 'slicewise/trace';
import { connect, pool } from 'slicewise/worker';
import { assertSameGraph, randomGraph } from './graphs.js';

const LARGE = 15_000;
const rowsOf = (length) => Array.from({ length }, (_, id) => ({ id }));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function equal(actual, expected) {
  const [a, b] = [actual, expected].map((value) => JSON.stringify(value));
  if (a !== b) throw new Error(`${a?.slice(0, 300)} is not ${b?.slice(0, 300)}`);
}

async function rejects(promise, pattern) {
  const { error } = await promise.then(
    () => ({ error: 'It did not reject' }),
    (error) => ({ error }),
  );
  if (!pattern.test(String(error))) throw new Error(`"${error}" does not match ${pattern}`);
  return error;
}

/** Aborts a call once its function runs. */
function abortRunning(client, name, args, reason) {
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort(reason) };
  return rejects(client.call(name, args, options), /AbortError|TimeoutError/);
}

async function assertCrosses(client, value, label) {
  const expected = structuredClone(value);
  assertSameGraph(await client.call('echo', [value]), expected, label);
}

export const scenarios = {
  async 'a function may be plain, async or a generator, and gets exactly the arguments'({
    connect,
  }) {
    const worker = connect();
    const shared = {};
    assertSameGraph(await worker.call('list', [shared, undefined, shared]), [
      shared,
      undefined,
      shared,
    ]);
    equal(await worker.call('list'), []);
    equal(await worker.call('count', [3]), 3);
    equal(await worker.call('sum', [[1, 2, 3]]), 6);
    equal(await worker.call('postOwnMessages'), 'done');
  },

  async 'random graphs cross as structuredClone gives them'({ connect, seeds }) {
    const worker = connect();
    for (let seed = 0; seed < 25 * seeds; seed++) {
      await assertCrosses(worker, randomGraph(seed, seed % 20), `small graph ${seed}`);
    }
    for (let seed = 1; seed <= seeds; seed++) {
      await assertCrosses(worker, randomGraph(seed, 11_000), `large graph ${seed}`);
    }
  },

  async 'small arguments are cloned during the call, also beside a large collection'({ connect }) {
    const worker = connect();
    const grid = Array.from({ length: 200 }, () => Array(200).fill(0));
    const settings = { deep: { list: [1] }, date: new Date(1), bytes: new Uint8Array(5000) };
    const small = { list: Array(500).fill(1) };
    const call = worker.call('list', [rowsOf(LARGE), { grid, settings }, small]);
    settings.deep.list[0] = settings.bytes[0] = small.list[0] = 2;
    settings.date.setTime(2);
    const [, { settings: got }, { list }] = await call;
    equal([got.deep.list, +got.date, got.bytes[0], list[0]], [[1], 1, 0, 1]);
  },

  async 'a large collection may grow after the call, and rejects it if it moves or shrinks'({
    connect,
  }) {
    const worker = connect();
    function callAndThen(value, change) {
      const call = worker.call('echo', [value]);
      change(value);
      return call;
    }
    equal((await callAndThen(rowsOf(LARGE), (rows) => rows.push(1))).length, LARGE + 1);
    await rejects(
      callAndThen(rowsOf(LARGE), (rows) => rows.reverse()),
      /had its items moved/,
    );
    await rejects(
      callAndThen(rowsOf(LARGE), (rows) => rows.pop()),
      /shrank/,
    );
    await rejects(
      callAndThen(new Set(rowsOf(LARGE)), (set) => set.clear()),
      /Set shrank/,
    );
    const rows = rowsOf(LARGE);
    Object.defineProperty(rows[10], 'id', { get: () => rows.unshift({}) });
    await rejects(worker.call('echo', [rows]), /had its items moved/);
    equal(await worker.call('echo', [1]), 1);
  },

  async 'an error keeps its name, message, stack, cause and properties'({ connect }) {
    const worker = connect();
    const error = await rejects(worker.call('fail'), /^QueryError: no such table$/);
    equal([/fail/.test(error.stack), error.code, error.retry], [true, 42, 'a function']);
    const { cause } = error;
    equal([cause instanceof TypeError, cause.message, cause.cause], [true, 'deeper', 7]);
    equal(await rejects(worker.call('reject', [{ status: 404 }]), /object/), { status: 404 });
    await rejects(worker.call('reject'), /^undefined$/);
  },

  async 'progress comes from the function, its jobs or its steps, and ends with the call'({
    connect,
  }) {
    const worker = connect();
    async function reportsOf(name, args) {
      const reports = [];
      await worker.call(name, args, { onProgress: (...report) => reports.push(report) });
      return reports;
    }
    equal((await reportsOf('reportOften', [10_000])).at(-1), [10_000, 10_000]);
    equal((await reportsOf('count', [5])).at(-1), [5, undefined]);
    equal((await reportsOf('sum', [[1, 2]])).at(-1), [2, 2]);
    const onProgress = () => {
      throw new RangeError('from the listener');
    };
    await rejects(worker.call('untilAborted', [], { onProgress }), /from the listener/);
    equal(await worker.call('log'), ['RangeError']);
  },

  async 'connect runs calls in the order of calling, whatever their options'({ connect }) {
    const worker = connect();
    const skipped = new AbortController();
    const calls = [
      worker.call('noteAfter', [20, 'first'], { priority: 'background' }),
      worker.call('note', ['second', rowsOf(LARGE)], { delay: 10 }),
      rejects(worker.call('note', ['never'], { signal: skipped.signal }), /AbortError/),
      worker.call('note', ['third'], { priority: 'immediate' }),
    ];
    skipped.abort();
    await Promise.all(calls);
    equal(await worker.call('log'), ['first', 'second', 'third']);
  },

  async 'an abort under connect rejects at once, and later calls wait for the function'({
    connect,
    workers,
  }) {
    const worker = connect();
    await abortRunning(worker, 'untilAborted', [], new DOMException('late', 'TimeoutError'));
    await abortRunning(worker, 'endless');
    await abortRunning(worker, 'endlessAsync');
    equal(await worker.call('log'), ['TimeoutError', 'closed', 'closed']);
    await abortRunning(worker, 'ignoreAbort', [150]);
    equal((await worker.call('log')).slice(3), ['took effect']);

    await abortRunning(worker, 'spin');
    const waiting = worker.call('id');
    await sleep(150);
    equal(
      workers.map(({ isTerminated }) => isTerminated),
      [false],
    );
    worker.close();
    await rejects(waiting, /closed/);
  },

  async 'after an abort, a returned thenable has run once, and later calls wait for it'({
    connect,
  }) {
    const worker = connect();
    await abortRunning(worker, 'lazyQuery');
    equal(await worker.call('log'), ['ran', 'took effect']);
    await abortRunning(worker, 'returnLazyQuery');
    equal((await worker.call('log')).slice(2), ['ran', 'took effect']);
  },

  async 'a pool keeps a worker that stops, and replaces one that does not'({ pool, workers }) {
    const one = pool({ size: 1 });
    const before = await one.call('id');
    await abortRunning(one, 'spin');
    equal((await one.call('id')) === before, false);
    equal(
      workers.map(({ isTerminated }) => isTerminated),
      [true, false],
    );

    // A busy machine may miss the 100 ms, so this gets several tries.
    let isKept = false;
    for (let tries = 0; tries < 20 && !isKept; tries++) {
      await abortRunning(one, 'untilAborted');
      isKept = (await one.call('log')).length > 0;
    }
    await sleep(120);
    equal([isKept, workers.at(-1).isTerminated], [true, false]);
  },

  async 'waiting calls start by priority, and follow a JobController'({ pool }) {
    const one = pool({ size: 1 });
    const hurried = new JobController({ priority: 'idle' });
    const dropped = new AbortController();
    // The worker is still loading while the others line up.
    const calls = [one.call('noteAfter', [50, 'running'], { priority: 'immediate' })];
    for (const [entry, options] of [
      ['low', { priority: 'low' }],
      ['hurried', { signal: hurried.signal }],
      ['dropped', { signal: dropped.signal }],
      ['normal 1'],
      ['normal 2'],
    ]) {
      calls.push(one.call('note', [entry], options));
    }
    await run(() => {}, { priority: 'idle' });
    hurried.setPriority('user-blocking');
    dropped.abort();
    await Promise.allSettled(calls);
    equal(await one.call('log'), ['running', 'hurried', 'normal 1', 'normal 2', 'low']);
  },

  async 'close rejects running, waiting, delayed and later calls, and ends the workers'(world) {
    for (const client of [world.connect(), world.pool({ size: 2 })]) {
      const calls = [];
      await new Promise((onProgress) =>
        calls.push(client.call('untilAborted', [], { onProgress })),
      );
      calls.push(client.call('echo', [rowsOf(LARGE)]), client.call('id', [], { delay: 1e6 }));
      await run(() => {}, { priority: 'immediate' });
      calls.push(client.call('id'));
      client.close();
      client.close();
      await Promise.all([...calls, client.call('id')].map((call) => rejects(call, /was closed/)));
    }
    equal(world.workers.filter(({ isTerminated }) => !isTerminated).length, 0);
  },

  async 'after an exit, connect rejects every call, and a pool goes on'({ connect, pool }) {
    const worker = connect();
    const calls = [worker.call('exit'), worker.call('id')];
    await Promise.all(calls.map((call) => rejects(call, /has exited: .*(code is 3|close)/)));
    await rejects(worker.call('id'), /has exited/);
    const one = pool({ size: 1 });
    const [, next] = await Promise.all([
      rejects(one.call('exit'), /has exited/),
      one.call('echo', [1]),
    ]);
    equal(next, 1);
  },

  async 'a worker may have started long before the first call'({ start }) {
    const early = start('worker.js');
    await new Promise((resolve) =>
      early.on ? early.once('message', resolve) : early.addEventListener('message', resolve),
    );
    const worker = connect(() => early);
    equal(await worker.call('echo', [1]).finally(worker.close), 1);
  },

  async 'calls show in a trace'({ pool }) {
    const one = pool({ size: 1 });
    const trace = startTrace();
    await one.call('echo', [1]);
    await one.call('echo', [1], { name: 'labelled', priority: 'low' });
    equal([...new Set(trace.stop().runs.map(({ name }) => name))], ['echo', 'labelled']);
  },
};

/** These take too long for the quick suite. */
export const slowScenarios = {
  async 'unusual values cross as structuredClone gives them'({ connect }) {
    const worker = connect();
    const buffer = new Uint32Array(700_000).fill(7).fill(9, 600_000).buffer;
    const views = [new Uint8Array(buffer, 8, 3), ...Array(LARGE).fill(0), new DataView(buffer, 4)];
    const [first, last] = await worker.call('echo', [views]).then((all) => [all[0], all.at(-1)]);
    equal([first.buffer === last.buffer, [...first], last.byteOffset], [true, [7, 0, 0], 4]);
    const words = new Uint32Array(first.buffer);
    equal(
      new Uint32Array(buffer).findIndex((word, at) => word !== words[at]),
      -1,
    );

    const failure = { row: {} };
    failure.error = new TypeError('bad row', { cause: failure.row });
    const deleting = () => ({
      get a() {
        delete this.b;
        return 1;
      },
      b: 2,
      c: 3,
    });
    const oldStyleError = Object.assign(Object.create(Error.prototype), { row: failure.row });
    const values = {
      'an error that is a plain object': [oldStyleError, failure.row],
      'a date with a tag': Object.assign(new Date(1), { zone: 'UTC', [Symbol.toStringTag]: 'Day' }),
      sparse: Object.assign([1], { 5e7: 2, extra: 3 }),
      holes: Array(LARGE),
      'a hole and an extra': Object.assign(rowsOf(LARGE), { columns: ['id'] }),
      blob: new Blob(['text'], { type: 'text/plain' }),
      // WebKit turns the cause into text.
      ...(typeof structuredClone(failure.error).cause === 'object' && { failure }),
    };
    delete values['a hole and an extra'][5];
    for (const [label, value] of Object.entries(values)) await assertCrosses(worker, value, label);
    assertSameGraph(await worker.call('echo', [deleting()]), structuredClone(deleting()));

    let reads = 0;
    const counting = Object.defineProperty({}, 'n', { get: () => ++reads, enumerable: true });
    equal(
      [(await worker.call('echo', [[...Array(LARGE), counting]])).at(-1), reads],
      [{ n: 1 }, 1],
    );

    const resizable = new ArrayBuffer(8, { maxByteLength: 16 });
    const both = await worker.call('list', [
      new Uint8Array(resizable),
      new Uint8Array(resizable, 0, 8),
    ]);
    both[0].buffer.resize(12);
    equal([both[0].length, both[1].length], [12, 8]);
  },

  async 'rows that share an object, a tree and a chain cross in many messages'({
    connect,
    posted,
  }) {
    const worker = connect();
    const parent = { shared: {} };
    parent.rows = rowsOf(LARGE).map((row) => ({ ...row, parent, shared: parent.shared }));
    const tree = (depth) => (depth ? { left: tree(depth - 1), right: tree(depth - 1) } : null);
    const chain = rowsOf(LARGE).reduce((next, row) => ({ ...row, next }), null);
    const values = [{ deep: [parent] }, tree(14), chain, new Map(rowsOf(LARGE).entries())];
    for (const value of values) {
      posted.length = 0;
      assertSameGraph(await worker.call('echo', [value]), value);
      const sizes = posted.filter(({ piece }) => piece).map(({ piece }) => piece.codes.length);
      equal([sizes.length > 3, Math.max(...sizes) < 50_000], [true, true]);
    }
  },

  async 'few pieces are in flight'({ connect, posted }) {
    equal(await connect().call('note', [Array(300_000).fill(0)]), 1);
    let inFlight = 0;
    for (const { isTaken } of posted) {
      inFlight += isTaken ? -1 : 1;
      if (inFlight > 8) throw new Error(`${inFlight} pieces are in flight`);
    }
    equal(posted.length > 60, true);
  },

  async 'an abort after any message of a call leaves the next call right'({
    connect,
    pool,
    posted,
  }) {
    const numbers = Array.from({ length: 100_000 }, (_, index) => index);
    for (const client of [connect(), pool({ size: 1 })]) {
      for (let messages = 1, isDone = false; !isDone; messages += 3) {
        const controller = new AbortController();
        posted.length = 0;
        posted.onPush = () => posted.length === messages && controller.abort();
        const call = client.call('echo', [numbers], { signal: controller.signal });
        const next = client.call('echo', [messages]);
        const result = await call.catch((error) => equal(error.name, 'AbortError'));
        if (result) equal(result, numbers);
        equal(await next, messages);
        isDone = result !== undefined;
      }
    }
  },

  async 'a value that cannot be cloned and an unknown name reject, and the worker goes on'({
    connect,
  }) {
    const worker = connect();
    await worker.call('note', ['before']);
    for (const length of [0, 200_000]) {
      const filler = Array(length).fill(0);
      for (const [name, bad] of Object.entries({
        sleep,
        label: Symbol('label'),
        WeakMap: new WeakMap(),
      })) {
        const message = new RegExp(`DataCloneError: .*${name}.* cannot be cloned`);
        await rejects(worker.call('note', [[...filler, bad]]), message);
      }
      await rejects(worker.call('withFunction', [length]), /DataCloneError/);
      await rejects(worker.call('toString', [filler]), /no function "toString"; it has echo, list/);
    }
    equal(await worker.call('log'), ['before']);
  },

  async 'a script that fails to load rejects with the cause'({ connect, pool, workers }) {
    const worker = connect('throws.js');
    await rejects(worker.call('id'), /failed to load: .*no database/);
    await rejects(worker.call('id'), /failed to load: .*no database/);
    equal(workers.length, 1);
    const missing = pool({ size: 1 }, 'missing.js');
    const cause = /failed to load: .*(Cannot find module|could not be fetched)/;
    await Promise.all([rejects(missing.call('id'), cause), rejects(missing.call('id'), cause)]);
    await rejects(connect('rejects.js').call('id'), /failed to load: no database/);
  },

  async 'a pool starts workers when they are needed, up to its size'({ pool, workers }) {
    const two = pool({ size: 2 });
    equal(workers.length, 0);
    await two.call('id');
    await two.call('id');
    equal(workers.length, 1);
    const ids = await Promise.all(Array.from({ length: 20 }, () => two.call('id')));
    equal([workers.length, new Set(ids).size], [2, 2]);
  },

  async 'transfer moves buffers and ports, also with views far inside a large value'({ connect }) {
    const worker = connect();
    const small = Uint8Array.of(1, 2, 3);
    const call = worker.call('list', [small, small.subarray(1)], { transfer: [small.buffer] });
    equal(small.length, 0);
    const [whole, part] = await call;
    equal([[...part], part.buffer === whole.buffer], [[2, 3], true]);

    const { buffer } = Uint16Array.from({ length: LARGE }, (_, index) => index);
    const views = rowsOf(LARGE).map(({ id }) => new Uint16Array(buffer, 2 * id, 1));
    const back = await worker.call('echo', [views], { transfer: [buffer] });
    equal([buffer.byteLength, back.every(([n], id) => n === id)], [0, true]);

    const { port1, port2 } = new MessageChannel();
    await rejects(worker.call('greet', [port2]), /MessagePort|EventTarget/);
    const greeting = new Promise((resolve) => port1.addEventListener('message', resolve));
    port1.start();
    await worker.call('greet', [port2], { transfer: [port2] });
    equal((await greeting).data, 'hello');
    port1.close();

    const kept = new ArrayBuffer(8);
    await rejects(
      worker.call('echo', [kept], { transfer: [kept], signal: AbortSignal.abort() }),
      /Abort/,
    );
    await rejects(worker.call('echo', [kept, () => {}], { transfer: [kept] }), /DataCloneError/);
    equal(kept.byteLength, 8);
  },
};

/** These need a top-level `await`. */
export const moduleScenarios = {
  async 'calls wait for a serve that comes after an await, and can be aborted meanwhile'({
    connect,
  }) {
    const worker = connect('late.js');
    await rejects(worker.call('echo', [1], { signal: AbortSignal.timeout(1) }), /TimeoutError/);
    equal(await worker.call('echo', [2]), 2);
  },

  async 'a script that fails after an await rejects with the cause'({ connect }) {
    await rejects(connect('throws-late.js').call('id'), /failed to load: .*no database/);
  },
};

/** Node ends such a worker itself. */
export const browserScenarios = {
  async 'a stray uncaught error does not end the worker'({ connect }) {
    const worker = connect();
    const before = await worker.call('id');
    await worker.call('throwElsewhere');
    equal(await worker.call('id'), before);
  },

  async 'an error just before or after serve does not end the worker'({ connect }) {
    equal(await connect('stray-errors.js').call('echo', [1]), 1);
  },
};

/**
 * Runs a scenario with workers that `start(file)` makes, and closes them.
 * @param {number} seeds How many large graphs to try.
 */
export async function play(scenario, start, seeds) {
  const clients = [];
  const workers = [];
  /** The messages of the page's calls, and the worker's word that it has taken a piece. */
  const posted = [];

  function watched(file = 'worker.js') {
    const worker = start(file);
    const { postMessage, terminate } = worker;
    const onData = (data) => data?.slicewise === 'taken' && posted.push({ isTaken: true });
    if (worker.on) worker.on('message', onData);
    else worker.addEventListener('message', ({ data }) => onData(data));
    worker.isTerminated = false;
    worker.postMessage = (message, transfer) => {
      postMessage.call(worker, message, transfer);
      if (message.slicewise === 'hello') return;
      posted.push(message);
      posted.onPush?.();
    };
    worker.terminate = () => {
      worker.isTerminated = true;
      terminate.call(worker);
    };
    workers.push(worker);
    return worker;
  }

  const keep = (client) => clients[clients.push(client) - 1];
  try {
    await scenario({
      connect: (file) => keep(connect(() => watched(file))),
      pool: (options, file) => keep(pool(() => watched(file), options)),
      start,
      workers,
      posted,
      seeds,
    });
  } finally {
    for (const client of clients) client.close();
  }
}
