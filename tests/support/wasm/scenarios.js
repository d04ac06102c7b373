// What `slicewise/wasm` must do in any runtime. A scenario gets the modules of modules.js, and
// returns what it saw. None depends on the machine's speed.
import { run } from 'slicewise/tasks';
import { startTrace } from 'slicewise/trace';
import { instantiate } from 'slicewise/wasm';

const timer = () => new Promise((resolve) => setTimeout(resolve));
const failure = (promise) =>
  promise.then(
    () => 'no failure',
    (error) =>
      error?.message?.match(/earlier call [\w ]+|call of \w+ is paused/)?.[0] ??
      error?.name ??
      String(error),
  );

/** Calls `mark` as an export and from the table. Gives how each fails, and whether either ran. */
async function markDirectly({ mark, table, memory }) {
  const failures = [mark, table.get(1)].map((each) => failure((async () => each())()));
  return [...(await Promise.all(failures)), new Int32Array(memory.buffer)[0]];
}

async function load(source, visit = () => 0) {
  const result = await instantiate(source, { env: { visit } });
  return { ...result, ...result.instance.exports };
}

/** Starts a call, and aborts it once its code is running. Gives how the call fails. */
async function abortMidway({ call }, name, options) {
  const controller = new AbortController();
  const outcome = failure(call(name, [], { ...options, signal: controller.signal }));
  await turns(3);
  controller.abort('stopped');
  return outcome;
}

/** Lets other jobs have turns. */
async function turns(count) {
  const FILLS_A_SLICE = 6;
  await run(function* () {
    for (let turn = 0; turn < count; turn++) {
      for (const end = performance.now() + FILLS_A_SLICE; performance.now() < end; );
      yield;
    }
  });
}

/** These hold with JSPI and without. */
export const ALWAYS = {
  'a call takes a name or a function, and gives any result': {
    async run({ subject }) {
      const { call, sum, fibonacci } = await load(subject);
      const results = [call('fibonacci', [20]), call(sum, [1e4]), call('swap', [1, 2n])];
      return [...(await Promise.all(results)), fibonacci(10)].map(String);
    },
    expected: ['6765', '50005000', '2,1', '55'],
  },
  'calls on an instance run in the order of calling, whatever their options': {
    async run({ subject }) {
      const order = [];
      const { call } = await load(subject, (value) => order.push(value));
      const options = [{ priority: 'idle' }, { delay: 5 }, { priority: 'immediate' }, {}];
      await Promise.all(options.map((each, index) => call('visit', [index], each)));
      return order;
    },
    expected: [0, 1, 2, 3],
  },
  'a trap spoils the instance, and its module gives a fresh one': {
    async run({ subject }) {
      const seen = [];
      for (const name of ['trap', 'overflow']) {
        const { call, module } = await load(subject);
        const [first, second] = [call(name), call('sum', [3])].map(failure);
        const fresh = await load(module);
        seen.push((await first).replace('Internal', 'Range'), await second);
        seen.push(fresh.module === module, await fresh.call('sum', [3]));
      }
      return seen;
    },
    expected: ['RuntimeError', 'RangeError'].flatMap((name) => [
      name,
      'earlier call trapped',
      true,
      6,
    ]),
  },
  "an import's error, an exception, a wrong argument and an early abort spoil nothing": {
    async run({ subject }) {
      const { call } = await load(subject, () => {
        throw new RangeError('from the import');
      });
      const controller = new AbortController();
      const calls = [
        call('visitUntilZero'),
        call('throw').catch((error) => Promise.reject(error instanceof WebAssembly.Exception)),
        call('swap', [1, 2]),
        call('trap', [], { signal: controller.signal }),
      ].map(failure);
      controller.abort('early');
      return Promise.all([...calls, call('sum', [3])]);
    },
    expected: ['RangeError', 'true', 'TypeError', 'early', 6],
  },
  'a direct call after a trap throws, and changes nothing': {
    async run({ subject }) {
      const loaded = await load(subject);
      await failure(loaded.call('trap'));
      return [loaded.isUsable(), ...(await markDirectly(loaded))];
    },
    expected: [false, 'earlier call trapped', 'earlier call trapped', 0],
  },
  '`timeLimit` ends any loop, also below an import, and cannot be caught': {
    async run({ subject }) {
      const seen = [];
      for (const name of ['forever', 'stubborn', 'waitByRecursion', 'visitUntilZero']) {
        const loaded = await load(subject, () => loaded.forever());
        seen.push(await failure(loaded.call(name, [], { timeLimit: 15 })));
        seen.push(loaded.caught.value, await failure(loaded.call('sum', [3])));
      }
      return seen;
    },
    expected: Array(4).fill(['TimeoutError', 0, 'earlier call was aborted']).flat(),
  },
  'no code runs after an import has aborted its own call': {
    async run({ subject }) {
      const seen = [];
      for (const last of [1, 50, 1000]) {
        const controller = new AbortController();
        let visitsAfter = 0;
        const { call } = await load(subject, (visits) => {
          if (controller.signal.aborted) visitsAfter++;
          if (visits === last) controller.abort('stopped');
          return 1;
        });
        seen.push(await failure(call('visitUntilZero', [], { signal: controller.signal })));
        seen.push(visitsAfter);
      }
      return seen;
    },
    expected: Array(3).fill(['stopped', 0]).flat(),
  },
  'with `onAbort`, the code returns by itself, and the instance stays usable': {
    async run({ subject }) {
      const seen = [];
      for (const way of ['timeLimit', 'signal']) {
        const controller = new AbortController();
        const loaded = await load(subject, () => way === 'signal' && controller.abort('stopped'));
        let direct;
        function onAbort() {
          direct = markDirectly(loaded);
          loaded.released.value++;
        }
        const options = { [way]: way === 'signal' ? controller.signal : 15, onAbort };
        seen.push(await failure(loaded.call('visitThenWait', [], options)), await direct);
        seen.push(loaded.isUsable(), loaded.sum(3), await loaded.call('wait'));
      }
      return seen;
    },
    expected: ['TimeoutError', 'stopped'].flatMap((reason) => [
      reason,
      ['call of visitThenWait is paused', 'call of visitThenWait is paused', 0],
      true,
      6,
      1,
    ]),
  },
  'code is trapped if `onAbort` throws, or does not make it return': {
    async run({ subject }) {
      const seen = [];
      for (const onAbort of [() => {}, () => null.flag]) {
        const { call, isUsable } = await load(subject);
        seen.push(await failure(call('stubborn', [], { timeLimit: 1, onAbort })));
        seen.push(isUsable(), await failure(call('sum', [3])));
      }
      return seen;
    },
    expected: [
      ...['TimeoutError', false, 'earlier call did not return after onAbort'],
      ...['TypeError', false, 'earlier call was aborted'],
    ],
  },
  'short calls in a row share slices, and still let timers in': {
    async run({ subject }) {
      const { call } = await load(subject);
      const trace = startTrace();
      let calls = 0;
      let timers = 0;
      const ticker = setInterval(() => timers++);
      for (; calls < 500 || timers < 2; calls++) await call('sum', [3]);
      clearInterval(ticker);
      return trace.stop().slices.length < calls / 2;
    },
    expected: true,
  },
};

export const WITHOUT_JSPI = {
  'a call runs in one go': {
    async run({ subject }) {
      let interrupted = false;
      const { call, canPause } = await load(subject, (visits) => {
        if (visits === 1) queueMicrotask(() => (interrupted = true));
        for (const end = performance.now() + 1; performance.now() < end; );
        return visits < 20 && !interrupted;
      });
      return [canPause, await call('visitUntilZero')];
    },
    expected: [false, 20],
  },
};

export const WITH_JSPI = {
  'every kind of endless work pauses': {
    async run({ subject }) {
      const seen = [];
      for (const way of ['', 'ByRecursion', 'ByTailCalls', 'ByShortLoops', 'ByThrows']) {
        const { call, canPause, released } = await load(subject);
        const result = call(`wait${way}`);
        await turns(3);
        await timer();
        released.value = 7;
        seen.push(canPause && (await result));
      }
      return seen;
    },
    expected: Array(5).fill(7),
  },
  'a direct call during a pause throws before it changes anything, and the paused call goes on': {
    async run({ subject }) {
      const loaded = await load(subject);
      const result = loaded.call('wait');
      await turns(3);
      const during = await markDirectly(loaded);
      loaded.released.value = 7;
      return [during, await result, await markDirectly(loaded)];
    },
    expected: [
      ['call of wait is paused', 'call of wait is paused', 0],
      7,
      ['no failure', 'no failure', 1],
    ],
  },
  '`timeLimit` counts neither pauses nor the wait for earlier calls': {
    async run({ subject }) {
      const timeLimit = 500;
      // A microtask runs only once the code is paused.
      const { call, released } = await load(subject, () =>
        queueMicrotask(() => {
          for (const end = performance.now() + timeLimit; performance.now() < end; );
          setTimeout(() => (released.value = 7));
        }),
      );
      return Promise.all(['visitThenWait', 'wait'].map((name) => call(name, [], { timeLimit })));
    },
    expected: [7, 7],
  },
  'after `onAbort` the code still pauses, imports may call back, and later calls wait': {
    async run({ subject }) {
      const order = [];
      let wasAborted = false;
      const loaded = await load(subject, () => {
        if (!wasAborted || loaded.sum(3) !== 6) return;
        wasAborted = false;
        setTimeout(() => {
          order.push('released');
          loaded.released.value = 1;
        });
      });
      const onAbort = () => (wasAborted = true);
      await Promise.all([
        abortMidway(loaded, 'visitUntilReleased', { onAbort }).then((how) => order.push(how)),
        loaded.call('sum', [3]).then((sum) => order.push(sum)),
      ]);
      return order;
    },
    expected: ['released', 'stopped', 6],
  },
  'a module with WasmGC and builtins loads and pauses': {
    async run({ collected }) {
      const options = { builtins: ['js-string'], importedStringConstants: 'texts' };
      const { module } = await instantiate(collected, {}, options);
      const { instance, call } = await instantiate(module, {});
      const result = call('count');
      await turns(3);
      instance.exports.released.value = 1;
      return result;
    },
    expected: 9,
  },
  'an abort stops any loop, cannot be caught, and spoils the instance': {
    async run({ subject, stubborn }) {
      const seen = [];
      for (const [bytes, name] of [
        [subject, 'forever'],
        [subject, 'stubborn'],
        [stubborn, 'stubborn'],
      ]) {
        const loaded = await load(bytes);
        seen.push(await abortMidway(loaded, name), await failure(loaded.call(name)));
        await turns(2);
        seen.push(loaded.caught.value, await failure((async () => loaded[name]())()));
      }
      return seen;
    },
    expected: Array(3)
      .fill(['stopped', 'earlier call was aborted', 0, 'earlier call was aborted'])
      .flat(),
  },
  'no code runs after an abort during a pause': {
    async run({ subject }) {
      const controller = new AbortController();
      let visitsAfter = 0;
      const { call } = await load(subject, (visits) => {
        if (visits === 1000) setTimeout(() => controller.abort('stopped'));
        if (controller.signal.aborted) visitsAfter++;
        return 1;
      });
      const outcome = await failure(call('visitUntilZero', [], { signal: controller.signal }));
      await turns(3);
      return [outcome, visitsAfter];
    },
    expected: ['stopped', 0],
  },
  'calls on several instances take turns, and each waits for its own earlier call': {
    async run({ subject }) {
      const turnsTaken = [0, 0, 0];
      let last;
      const visitor = (index) => () => {
        if (last !== index) turnsTaken[index]++;
        last = index;
        return Math.min(...turnsTaken) < 5;
      };
      const instances = await Promise.all(turnsTaken.map((_, i) => load(subject, visitor(i))));
      const order = [];
      const calls = instances.map(({ call }) => call('visitUntilZero'));
      await Promise.all([
        calls[0].then(() => order.push('long')),
        instances[0].call('sum', [1]).then(() => order.push('short')),
        ...calls,
      ]);
      return [Math.max(...turnsTaken) <= 15, order];
    },
    expected: [true, ['long', 'short']],
  },
  'with `maxBatch: 1`, work that suddenly turns slow pauses at once': {
    async run({ subject }) {
      let visitsThisTurn = 0;
      let mostInATurn = 0;
      const { call } = await load(subject, (visits) => {
        if (visitsThisTurn++ === 0) queueMicrotask(() => (visitsThisTurn = 0));
        mostInATurn = Math.max(mostInATurn, visitsThisTurn);
        for (const end = performance.now() + 7; performance.now() < end; );
        return visits < 5;
      });
      return [await call('visitAfterSum', [], { maxBatch: 1 }), mostInATurn];
    },
    expected: [5, 1],
  },
  'a module may have several memories, 64-bit addresses and relaxed SIMD': {
    run: async ({ wide }) => (await load(wide)).call('move', [0]),
    expected: 3,
  },
  'code below an import goes on, and the pause comes as soon as the import returns': {
    async run({ subject }) {
      const sums = new Set();
      let visitsThisTurn = 0;
      let mostInATurn = 0;
      const loaded = await load(subject, (visits) => {
        if (visitsThisTurn++ === 0) queueMicrotask(() => (visitsThisTurn = 0));
        mostInATurn = Math.max(mostInATurn, visitsThisTurn);
        for (const end = performance.now() + 7; performance.now() < end; )
          sums.add(loaded.sum(5e4));
        sums.add(loaded.sum(5e4));
        return visits < 10;
      });
      return [await loaded.call('visitUntilZero'), [...sums], mostInATurn];
    },
    expected: [10, [1250025000], 1],
  },
  'code below JavaScript in a table goes on, and pauses later': {
    async run({ subject }) {
      const loaded = await load(subject);
      const callback = await load(subject, () => {
        for (const end = performance.now() + 12; performance.now() < end; ) loaded.sum(5e4);
        setTimeout(() => (loaded.released.value = 1));
        return loaded.sum(5e4);
      });
      loaded.table.set(0, callback.visit);
      return loaded.call('waitAfterTable');
    },
    expected: 1250025001,
  },
  "an import of the user's that suspends works too": {
    async run({ subject }) {
      const visit = new WebAssembly.Suspending(async (visits) => {
        await timer();
        return visits < 5;
      });
      return (await load(subject, visit)).call('visitUntilZero');
    },
    expected: 5,
  },
  'a trace shows the turns of a call as one job': {
    async run({ subject }) {
      const loaded = await load(subject);
      const trace = startTrace();
      const result = loaded.call(loaded.wait, [], { priority: 'low' });
      for (let waits = 0; waits < 200 && trace.read().runs.length <= 3; waits++) await timer();
      loaded.released.value = 1;
      await result;
      const { runs } = trace.stop();
      const jobs = new Set(
        runs.map(({ id, name, priority }) => `${name} ${priority} ${id - runs[0].id}`),
      );
      return [[...jobs], runs.length > 3];
    },
    expected: [['wait 4 0'], true],
  },
};
