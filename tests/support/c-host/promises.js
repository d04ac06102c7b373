// Scenarios of <slicewise/promise.h>. Each makes its own assertions, and logs only its end.
import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { DONE, FAIL, fail, log, settle, slices, steps, TRAP, WAIT, world } from './world.js';

export const NO_BYTES = new Uint8Array(0);

export function scenario(body, expected = 'end', queues = ['own', 'slicewise']) {
  return {
    log: expected,
    optimisedOnly: true,
    queues,
    async play(c) {
      world.quiet = true;
      c.create();
      assert.deepEqual([c._export_mix(), c._export_echo(false)], [0, 0]);
      c._export_calls();
      await body(c);
      log.push('end');
    },
  };
}

export default {
  'arguments and results': scenario(async (c) => {
    const bytes = Uint8Array.of(9, 0, 1, 2, 9);
    steps[0] = slices(3);
    const pending = c.mix(0, 'é', bytes.subarray(1, 4));
    bytes.fill(7);
    assert.deepEqual(await pending, Uint8Array.of(0xc3, 0xa9, 0, 1, 2));
    assert.deepEqual(await c.mix(1, '', bytes.buffer, null), bytes);
    assert.deepEqual(await c.mix(1, '', new DataView(bytes.buffer, 4)), Uint8Array.of(7));
    assert.equal(await c.echo(2, 'ünï 😀'), 'ünï 😀');
    assert.equal(await c.echo(2, ''), 2);
    assert.equal(world.outcomes[2], 'finished');

    const order = [];
    const priorities = ['idle', 4, undefined, 'user-blocking', 'immediate'];
    await Promise.all(
      priorities.map((priority, i) => {
        steps[10 + i] = () => void order.push(i);
        return c.echo(10 + i, '', { priority });
      }),
    );
    assert.deepEqual(order, [4, 3, 2, 1, 0]);

    const spellings = ['background', 'low', 'user-visible'];
    await Promise.all(spellings.map((priority, i) => c.echo(10 + i, '', { priority })));
    assert.deepEqual(order.slice(5), [2, 1, 0]);
  }),

  'bad input is named, and queues nothing': scenario(async (c) => {
    const blocks = c._live_blocks();
    const cases = [
      [['0', '', NO_BYTES], /mix: argument 1 must be a number/],
      [[0, 1, NO_BYTES], /argument 2 must be a string/],
      [[0, '', [1]], /argument 3 must be an ArrayBuffer/],
      [[0, ''], /argument 3/],
      [[0, '', NO_BYTES, { onData: 'log' }], /options.onData must be a function, not "log"/],
      [[0, '', NO_BYTES, { functions: fetch }], /options.functions must be an object/],
    ];
    for (const [args, message] of cases) {
      await assert.rejects(c.mix(...args), { name: 'TypeError', message });
    }
    assert.equal(c._live_blocks(), blocks);
    assert.equal(c._export_echo(true), 18);
    assert.equal(await c.echo(0, 'as before'), 'as before');
  }),

  'options are refused as slicewise/tasks refuses them': scenario(async (c) => {
    const { run } = await import('slicewise/tasks');
    const controller = new AbortController();
    const refusal = async (start) => {
      try {
        await start();
      } catch (error) {
        // The name of the function and the list of its options differ.
        return `${error.name}${error.message.replace(/^\w+|like \{.*\}|use .*/g, '')}`;
      }
      return 'accepted';
    };
    for (const options of [
      controller.signal,
      'low',
      { prio: 1 },
      { priority: 'high' },
      { priority: '2' },
      { priority: null },
      { signal: controller },
      { signal: new EventTarget() },
      { signal: false },
      { onProgress: 1 },
      { name: 1 },
    ]) {
      const expected = await refusal(() => run(() => {}, options));
      assert.match(expected, /^TypeError: options/);
      assert.equal(await refusal(() => c.mix(0, '', NO_BYTES, options)), expected);
    }
    await c.mix(0, '', NO_BYTES, { signal: null, onProgress: null });
  }),

  'an abort whose event another listener stops still ends the work': scenario(async (c) => {
    const controller = new AbortController();
    const { signal } = controller;
    signal.addEventListener('abort', (event) => event.stopImmediatePropagation());
    steps[0] = slices(1000);
    steps[1] = slices(1000);
    steps[2] = () => void log.push('started');
    const calls = [c.mix(0, '', NO_BYTES, { signal }), c.echo(1, '', { signal })];
    await settle();
    calls.push(c.mix(2, '', NO_BYTES, { signal }));
    controller.abort('enough');
    const endings = await Promise.allSettled(calls);
    assert.deepEqual(endings, Array(3).fill({ status: 'rejected', reason: 'enough' }));
    await settle();
    assert.equal(world.outcomes[1], 'cancelled');
  }, 'unwinds end'),

  'an AbortError needs neither a reason nor DOMException': scenario(async (c) => {
    const { AbortController: Polyfill } = await import('abort-controller');
    const controller = new Polyfill();
    globalThis.DOMException = undefined;
    const calls = [c.echo(0, '', { signal: controller.signal }), c.echo(1, '')];
    controller.abort();
    c._destroy();
    await Promise.all(calls.map((call) => assert.rejects(call, { name: 'AbortError' })));
  }),

  'a signal that lives on keeps no result': scenario(async (c) => {
    setFlagsFromString('--expose-gc');
    const { signal } = new AbortController();
    const result = await c.mix(0, 'text', NO_BYTES, { signal }).then((bytes) => new WeakRef(bytes));
    await settle();
    runInNewContext('gc')();
    assert.equal(result.deref(), undefined);
    assert.equal(signal.aborted, false);
  }),

  'an abort rejects at once, and the job unwinds': scenario(async (c) => {
    const controller = new AbortController();
    const { signal } = controller;
    await c.mix(1, '', NO_BYTES, { signal });
    assert.equal(getEventListeners(signal, 'abort').length, 0);

    const blocks = c._live_blocks();
    steps[0] = slices(1000);
    const pending = c.mix(0, 'text', NO_BYTES, { signal });
    await settle();
    controller.abort('enough');
    await pending.catch((reason) => log.push(reason));
    await settle();
    assert.equal(c._live_blocks(), blocks);
    await assert.rejects(c.echo(3, '', { signal }), (reason) => reason === 'enough');
    assert.equal(world.outcomes[3], undefined);
  }, 'enough unwinds end'),

  'a failure or a throw rejects, and is reported nowhere else': scenario(async (c) => {
    const blocks = async () => (await c.mix(9, '', NO_BYTES)) && c._live_blocks();
    const before = await blocks();
    for (const call of [() => c.mix(0, '', NO_BYTES), () => c.echo(0, '')]) {
      steps[0] = () => FAIL;
      await assert.rejects(call(), { message: 'failed' });
      steps[0] = () => fail('boom');
      await assert.rejects(call(), { message: 'boom' });
      const work = slices(1);
      steps[0] = () => work() || fail('later');
      await assert.rejects(call(), { message: 'later' });
    }
    assert.equal(await blocks(), before);
  }),

  'destroying the scheduler rejects, now and later': scenario(async (c) => {
    steps[0] = (cancelled) => (cancelled ? DONE : WAIT);
    const pending = c.mix(0, '', NO_BYTES);
    await settle();
    c._destroy();
    await Promise.all([
      assert.rejects(c.echo(1, ''), /being destroyed/),
      assert.rejects(pending, { name: 'AbortError' }),
    ]);
    await assert.rejects(c.echo(1, ''), /was destroyed/);
    assert.equal(c._live_blocks(), 0);
  }),

  'a trap rejects every pending call': scenario(async (c) => {
    steps[0] = () => TRAP;
    const calls = [c.mix(0, '', NO_BYTES), c.echo(1, '')];
    await Promise.all(calls.map((call) => assert.rejects(call, /exited or aborted/)));
    await assert.rejects(c.echo(1, ''), /exited or aborted/);
    await settle();
  }, 'unreachable end'),

  'every allocation of a call fails in turn': scenario(async (c) => {
    await c.mix(0, 'a', NO_BYTES);
    const blocks = c._live_blocks();
    // The call, its three arguments, the job and its stack.
    for (let allocation = 1; allocation <= 6; allocation++) {
      c._fail_allocation(allocation);
      await assert.rejects(c.mix(0, 'a', NO_BYTES), /mix: out of memory/);
      assert.equal(c._live_blocks(), blocks);
    }
  }),
};
