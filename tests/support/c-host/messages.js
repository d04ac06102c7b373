// Scenarios of what a running call and JavaScript tell each other.
import assert from 'node:assert/strict';
import { NO_BYTES, scenario } from './promises.js';
import { DONE, fail, PAUSE, settle, steps, world } from './world.js';

const never = () => new Promise(() => {});
const relay = (c, answer, options) =>
  c.relay('answer', '', 0, '', NO_BYTES, { functions: { answer }, ...options });

/** Checks that a scenario leaves no block of the library's behind. */
const tidy = (body) =>
  scenario(async (c) => {
    await relay(c, () => {});
    const blocks = c._live_blocks();
    await body(c);
    await settle();
    assert.equal(c._live_blocks(), blocks);
  });

export default {
  'an await gives a value or a rejection': tidy(async (c) => {
    const functions = {
      prefix: 'got',
      async show(number, text, bytes, { signal }) {
        return `${this.prefix} ${number} ${text} ${bytes} ${signal.aborted}`;
      },
    };
    const shown = await c.relay('show', 'nsb', 1.5, 'é', Uint8Array.of(1, 2), { functions });
    assert.equal(shown, 'got 1.5 é 1,2 false');
    for (const value of [Number.NaN, 0, '', '😀', Uint8Array.of(0, 7), NO_BYTES, undefined]) {
      assert.deepEqual(await relay(c, async () => value), value);
    }
    assert.equal(await relay(c, () => true), 1);
    const marked = '\ufeffa text with a byte order mark';
    assert.equal(await relay(c, () => marked), marked);

    const rejections = [
      [() => Promise.reject(new Error('offline')), /^offline$/],
      [() => Promise.reject('just text'), /^just text$/],
      [() => Promise.reject(Object.create(null)), /has no text/],
      [() => fail('at once'), /^at once$/],
      [() => ({}), /The result of answer.* must be/],
      [undefined, /functions have no "answer"/],
    ];
    for (const [answer, message] of rejections) await assert.rejects(relay(c, answer), { message });
    await assert.rejects(c.relay('toString', '', 0, '', NO_BYTES), /have no "toString"/);
    await assert.rejects(c.relay('show', 'x', 0, '', NO_BYTES), /letters b, n and s/);
    await assert.rejects(c.relayInTask('show', '', 0, '', NO_BYTES), /only in the job/);
    const tooLarge = relay(c, () => new Uint8Array(2 ** 25));
    await assert.rejects(tooLarge, /out of memory/);
  }),

  'a cancel ends an await at once, and a wake does not': tidy(async (c) => {
    const controller = new AbortController();
    let given;
    let answerLate;
    const answer = ({ signal }) => {
      given = signal;
      return new Promise((resolve) => {
        answerLate = resolve;
      });
    };
    const stopped = relay(c, answer, { signal: controller.signal });
    await settle();
    controller.abort('enough');
    await assert.rejects(stopped, (reason) => reason === 'enough');
    assert.equal(given.reason, 'enough');
    await settle();

    // The next call may have the same address, and must not get the late answer.
    const heard = [];
    const cancelled = relay(c, never, { onData: (text) => heard.push(text) });
    await settle();
    answerLate('late');
    await settle();
    c._cancel_relay();
    await assert.rejects(cancelled, { name: 'AbortError' });
    assert.deepEqual(heard, ['cancelled']);

    const woken = c.relayThenWait('answer', '', 0, '', NO_BYTES, { functions: { answer } });
    await settle();
    c._wake_relay();
    await settle();
    answerLate('kept');
    assert.equal(await woken, 'kept');
  }),

  'data comes in order, and progress at most every 16 ms': tidy(async (c) => {
    const timers = new Set();
    globalThis.clearTimeout = (timer) => timers.delete(timer);
    globalThis.setTimeout = (run, ms) => {
      const timer = { run, at: world.time + ms };
      timers.add(timer);
      return timer;
    };
    c.tick = () => {
      world.time++;
      setImmediate(() => {
        for (const timer of timers) if (timer.at <= world.time) timer.run();
      });
    };
    const [data, reports] = [[], []];
    const onData = (bytes) => data.push(...bytes);
    const onProgress = (...report) => reports.push(report.join('/'));
    const left = await c.count(50, 50, { onData, onProgress });
    assert.ok(left > 130_000 && left <= 131_072, `${left} bytes left`);
    assert.deepEqual(
      data,
      Array.from({ length: 50 }, (_, i) => i + 1),
    );
    await c.count(2, -1, { onProgress });
    assert.deepEqual(reports.splice(0), ['20/50', '40/50', '50/50', '2/']);

    // A listener that throws stops the job, and nothing is heard afterwards.
    const throwing = () => fail('listener');
    await assert.rejects(c.count(1e9, 0, { onData: throwing, onProgress }), /listener/);
    await assert.rejects(c.count(1e9, 0, { onProgress: throwing }), /listener/);
    await assert.rejects(c.count(1, 1, { onProgress: throwing }), /listener/);
    const controller = new AbortController();
    const stopAtThree = ([step]) => step === 3 && controller.abort();
    const options = { signal: controller.signal, onData: stopAtThree, onProgress };
    await assert.rejects(c.count(1e9, 0, options), { name: 'AbortError' });
    assert.deepEqual([reports, timers.size], [[], 0]);
  }),

  "a call follows its signal's priority, unless it has its own": tidy(async (c) => {
    const { JobController } = await import('slicewise/tasks');
    const controller = new JobController({ priority: 'background' });
    const { signal } = controller;
    async function order(change) {
      const ended = [];
      const calls = Object.entries({
        follower: { signal },
        low: { signal, priority: 'low' },
        normal: {},
      }).map(([name, options]) => c.mix(1, '', NO_BYTES, options).then(() => ended.push(name)));
      change();
      await Promise.all(calls);
      return ended.join();
    }
    assert.equal(await order(() => {}), 'normal,low,follower');
    assert.equal(await order(() => controller.setPriority('immediate')), 'follower,normal,low');
    assert.equal(await order(() => controller.setPriority('idle')), 'normal,low,follower');
  }),

  'a sleep gives its result, or rejects the call': tidy(async (c) => {
    for (const value of [Number.NaN, -0, 1.5]) {
      c.sleep = async () => value;
      assert.equal(await c.sleeper(), value);
    }
    const error = new Error('offline');
    c.sleep = () => Promise.reject(error);
    await assert.rejects(c.sleeper(), (thrown) => thrown === error);
  }),

  'a job does not pause below a call from JavaScript': tidy(async (c) => {
    const named = /cannot (pause|wait or sleep) below a call from JavaScript/;
    for (const pauses of [0, 1]) {
      const results = [];
      const inLastTurn = (act) => {
        let left = pauses;
        steps[0] = () => {
          world.time += 5;
          if (left-- > 0) return PAUSE;
          results.push(act());
          return DONE;
        };
        return c.mix(0, '', NO_BYTES);
      };
      const yielding = inLastTurn(() => c._yield_then_double(21));
      if (process.argv[2].includes('JSPI')) {
        await assert.rejects(yielding, /below a call from JavaScript.*-sSUPPORT_LONGJMP=wasm/);
      } else {
        await yielding;
        await inLastTurn(() => c.dynCall_ii(c._pointer_to_yield_then_double(), 21));
        assert.deepEqual(results, [42, 42]);
      }
      await assert.rejects(inLastTurn(c._wait_now), named);
    }
  }),

  "a trace shows a call's name": scenario(
    async (c) => {
      const { startTrace } = await import('slicewise/trace');
      const trace = startTrace();
      await c.mix(1, '', NO_BYTES, { name: 'my script' });
      await c.mix(1, '', NO_BYTES);
      assert.deepEqual(
        trace.stop().runs.map((run) => run.name),
        ['my script', 'mix'],
      );
    },
    'end',
    ['slicewise'],
  ),
};
