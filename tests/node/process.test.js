// What only a whole process shows: when it exits, and how much memory it holds.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';

/** Runs a function in a new Node process, and returns what it printed. It must exit by itself. */
function inNode(body, flags = []) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...flags, '-e', `(${body})()`], {
    cwd: new URL('../..', import.meta.url),
    encoding: 'utf8',
    timeout: 120_000,
  });
  assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
  return stdout.trim();
}

test('require and import share one queue', () => {
  const printed = inNode(async () => {
    const imported = await import('slicewise');
    imported.unstable_scheduleCallback(5, () => console.log('second'));
    require('slicewise').unstable_scheduleCallback(1, () => console.log('first'));
  });
  assert.equal(printed, 'first\nsecond');
});

test('where setImmediate lets no timer in, jobs do, and then the process exits', () => {
  const printed = inNode(async () => {
    globalThis.setImmediate = (run) => process.nextTick(() => Promise.resolve().then(run));
    const { run, yieldIfNeeded } = require('slicewise/tasks');
    let fired = 0;
    const timer = setInterval(() => fired++);
    await run(function* () {
      while (fired < 3) yield;
    });
    while (fired < 6) await yieldIfNeeded();
    clearInterval(timer);
    console.log(fired);
  });
  assert.equal(printed, '6');
});

test("jobs end beside a test's stand-in for MessageChannel, which is taken at import", () => {
  const printed = inNode(async () => {
    let deliver;
    const used = new Set();
    globalThis.MessageChannel = class {
      port1 = {};
      port2 = { postMessage: () => used.add(deliver) && deliver(this.port1.onmessage) };
    };
    const { run } = require('slicewise/tasks');
    globalThis.MessageChannel = undefined;
    for (deliver of [() => {}, (listener) => listener(), setTimeout]) {
      await run(function* () {
        while (!used.has(deliver)) yield;
        for (const end = performance.now() + 40; performance.now() < end; ) yield;
      });
    }
    console.log('done');
  });
  assert.equal(printed, 'done');
});

test('without setImmediate, 50 slices run and then the process exits', () => {
  const printed = inNode(() => {
    delete globalThis.setImmediate;
    let slices = 0;
    require('slicewise').unstable_scheduleCallback(3, function step() {
      return ++slices < 50 ? step : null;
    });
    process.on('exit', () => console.log(slices));
  });
  assert.equal(printed, '50');
});

test('without setImmediate, an import alone keeps nothing alive', () => {
  const printed = inNode(() => {
    delete globalThis.setImmediate;
    console.log(require('slicewise').unstable_NormalPriority);
  });
  assert.equal(printed, '3');
});

test('a cancelled delay keeps nothing alive, and a new one does', () => {
  const printed = inNode(() => {
    const s = require('slicewise');
    const timers = () =>
      process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;
    for (const delay of [60_000, 600_000, 2 ** 31 + 1_000_000, Infinity]) {
      const task = s.unstable_scheduleCallback(3, () => console.log('ran'), { delay });
      const before = timers();
      s.unstable_cancelCallback(task);
      console.log(before, timers());
    }
  });
  assert.equal(printed, '1 0\n1 0\n1 0\n1 0');
});

test('a huge delay neither warns nor runs early', () => {
  const printed = inNode(() => {
    const s = require('slicewise');
    const delay = 2 ** 31 + 1_000_000;
    const task = s.unstable_scheduleCallback(3, () => console.log('ran'), { delay });
    setTimeout(() => s.unstable_cancelCallback(task), 20);
  });
  assert.equal(printed, '');
});

test('an error reaches the process as the same object', () => {
  const printed = inNode(() => {
    const s = require('slicewise');
    const error = new Error('mine');
    process.on('uncaughtException', (thrown) => console.log(thrown === error));
    s.unstable_scheduleCallback(3, () => {
      throw error;
    });
    s.unstable_scheduleCallback(3, () => console.log('next'));
  });
  assert.equal(printed, 'true\nnext');
});

test('a million cancelled delays behind a live one leave under 2 MB allocated', () => {
  const printed = inNode(() => {
    const s = require('slicewise');
    // Wasm memory counts as external.
    const allocated = () => {
      gc();
      return process.memoryUsage().heapUsed + process.memoryUsage().external;
    };
    const work = () => {};
    const live = s.unstable_scheduleCallback(3, work, { delay: 600_000 });
    const before = allocated();
    for (let i = 0; i < 1_000_000; i++) {
      s.unstable_cancelCallback(s.unstable_scheduleCallback(3, work, { delay: 900_000 }));
    }
    console.log(allocated() - before);
    s.unstable_cancelCallback(live);
  }, ['--expose-gc']);
  assert.ok(Number(printed) < 2_000_000, `${printed} bytes`);
});

test('without more memory a task is refused, and all that was queued runs', () => {
  const printed = inNode(() => {
    // The flag below bounds the wasm engine, and this the JavaScript one.
    globalThis.ArrayBuffer = class extends ArrayBuffer {
      constructor(bytes) {
        super(bytes > 2 ** 20 ? Number.MAX_SAFE_INTEGER : bytes);
      }
    };
    const s = require('slicewise');
    let [queued, ran] = [0, 0];
    try {
      for (; ; queued++) s.unstable_scheduleCallback(3, () => void ran++, { delay: queued % 3 });
    } catch (error) {
      console.log(`${error}`);
    }
    process.on('exit', () => console.log(queued > 10_000, ran === queued));
  }, ['--wasm-max-mem-pages=16']);
  assert.equal(printed, 'RangeError: Slicewise cannot queue this task: out of memory\ntrue true');
});
