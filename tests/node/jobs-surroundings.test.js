// Jobs with what other code hands them: a server's context, polyfilled signals and odd iterators.
import assert from 'node:assert/strict';
import { AsyncLocalStorage } from 'node:async_hooks';
import { once } from 'node:events';
import { createServer, request as post } from 'node:http';
import { test } from 'node:test';
import { AbortController as AbortControllerPolyfill } from 'abort-controller';
import { wrap } from 'comlink';
import { AbortController as NodeAbortController } from 'node-abort-controller';
import { drain, host, microtasks, outcomeOf, tasks, turn, watch } from '../support/virtual-page.js';

const { filter, forEach, forEachRange, map, run, sort, yieldIfNeeded } = tasks;
const items = Array.from({ length: 20 }, (_, index) => 20 - index);

/** Each way to call `step` about twenty times. */
const JOBS = {
  forEach: (step, options) => forEach(items, step, options),
  'async map': (step, options) => map(items, async () => step(), options),
  'filter of a stream': (step, options) => filter(ReadableStream.from(items), step, options),
  forEachRange: (step, options) => forEachRange(20, step, { ...options, maxBatch: 1 }),
  sort: (step, options) => sort(items, (a, b) => step() ?? a - b, options),
  generator: (step, options) =>
    run(function* () {
      for (const _ of items) yield step();
    }, options),
  'async generator': (step, options) =>
    run(async function* () {
      for (const _ of items) yield step();
    }, options),
  async yieldIfNeeded(step, options) {
    for (const _ of items) {
      await yieldIfNeeded(options);
      step();
    }
  },
};

for (const [name, start] of Object.entries(JOBS)) {
  test(`${name}: each of two requests sees only its own AsyncLocalStorage store`, async () => {
    const storage = new AsyncLocalStorage();
    const seen = [];
    for (const request of ['a', 'b']) {
      const step = () => {
        host.spend(2);
        seen.push(request + storage.getStore());
      };
      storage.run(request, () => start(step));
    }
    await storage.run('the host', drain);
    assert.deepEqual([...new Set(seen)], ['aa', 'bb']);
    assert.ok(seen.indexOf('bb') < seen.lastIndexOf('aa'), 'The two did not take turns');
  });

  for (const [polyfill, Controller] of [
    ['abort-controller', AbortControllerPolyfill],
    ['node-abort-controller', NodeAbortController],
  ]) {
    test(`${name}: a signal of ${polyfill} rejects at once, with an AbortError`, async () => {
      const controller = new Controller();
      const { signal } = controller;
      let steps = 0;
      const step = () => {
        host.spend(2);
        steps++;
      };
      const running = watch(start(step, { signal }));
      await turn();
      const stepsBefore = steps;
      controller.abort();
      const tooLate = watch(start(step, { signal }));
      await microtasks();
      for (const { error } of [running, tooLate]) assert.match(`${error}`, /AbortError/);
      await drain();
      assert.equal(steps, stepsBefore);
    });
  }
}

test('a listener of progress, and a generator that an abort closes, see their own store', async () => {
  const storage = new AsyncLocalStorage();
  const controller = new AbortController();
  const seen = new Set();
  function* work() {
    try {
      for (;;) yield host.spend(2);
    } finally {
      seen.add(`closed in ${storage.getStore()}`);
    }
  }
  const onProgress = () => seen.add(`reported in ${storage.getStore()}`);
  storage.run('the request', () => watch(run(work, { signal: controller.signal, onProgress })));
  for (let slice = 0; slice < 10; slice++) await turn();
  storage.run('another', () => controller.abort());
  await drain();
  assert.deepEqual([...seen], ['reported in the request', 'closed in the request']);
});

function* walk(depth) {
  yield host.spend(1);
  return depth === 0 ? 1 : (yield* walk(depth - 1)) + (yield* walk(depth - 1));
}

for (const [how, visit] of [
  ['is a generator function', walk],
  ['returns a generator', (depth) => walk(depth)],
]) {
  test(`a visitor that ${how} is run to its end, in slices`, async () => {
    const leaves = watch(map([5, 0, 4], visit));
    const turns = await drain();
    assert.deepEqual(leaves, { value: [32, 1, 16] });
    assert.equal(Math.max(...turns), 5);
  });
}

for (const result of [undefined, null, 1, 'done']) {
  test(`an iterator whose next() gives ${result} rejects, as for...of throws`, async () => {
    const next = () => result;
    const broken = [
      forEach({ [Symbol.iterator]: () => ({ next }) }, () => {}),
      forEach({ [Symbol.asyncIterator]: () => ({ next }) }, () => {}),
      sort({ [Symbol.iterator]: () => ({ next }) }),
      run({ next, return: () => ({ done: true }), throw: next, [Symbol.iterator]: next }),
    ];
    const { value } = await outcomeOf(Promise.allSettled(broken));
    for (const { reason } of value) assert.match(`${reason}`, /^TypeError: .*not an object/);
  });
}

test('a handle of Comlink, which answers every property, is a value', async (t) => {
  const { port1 } = new MessageChannel();
  t.after(() => port1.close());
  const handle = wrap(port1);
  const answersAll = new Proxy({}, { get: (_, key) => (key === 'then' ? undefined : assert.fail) });
  for (const given of [handle, answersAll]) {
    const give = () => given;
    const jobs = [run(give), tasks.latest(give)(), map([1], give).then(([first]) => first)];
    const { value } = await outcomeOf(Promise.all(jobs));
    assert.ok(value.every((each) => each === given));
  }
});

const BODY_READERS = {
  'the visitor throws': (request) => forEach(request, assert.fail),
  'find has a match': (request) => tasks.find(request, Boolean),
  'the signal was aborted before': (request) =>
    forEach(request, assert.fail, { signal: AbortSignal.abort() }),
  'it is aborted during a read'(request) {
    const controller = new AbortController();
    host.setTimer(() => controller.abort(), 0);
    return forEach(request, () => {}, { signal: controller.signal });
  },
};

for (const [when, read] of Object.entries(BODY_READERS)) {
  test(`a server can answer a request that a job has left unread, because ${when}`, async (t) => {
    const server = createServer(async (request, response) => {
      const outcome = watch(read(request));
      while (!('value' in outcome || 'error' in outcome)) await turn();
      response.writeHead(400).end();
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const client = post({ host: '127.0.0.1', port: server.address().port, method: 'POST' });
    t.after(() => server.close().closeAllConnections());
    client.write(Buffer.alloc(200_000));
    const [response] = await once(client, 'response');
    client.destroy();
    assert.equal(response.statusCode, 400);
  });
}
