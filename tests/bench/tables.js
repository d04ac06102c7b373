// The benchmark's tables, in order: what each runs, where, for which sides and how often.
import { setTimeout as sleep } from 'node:timers/promises';
import { buildPreset } from '../../js/tools/toolchains.js';

const ENGINES = ['peer', 'slicewise', 'fallback'];
const V8 = ['node', 'chromium'];
const BROWSERS = ['chromium', 'firefox'];
const session = (name, file = 'sessions.js') => ({ file, session: name });

const SORTINGS = [
  { by: 'number' },
  { by: 'string' },
  { by: 'number', afterOthers: true },
  { by: 'string', afterOthers: true },
];

async function typeKeys(page, { keys }) {
  await page.waitForSelector('input');
  await page.focus('input');
  for (let key = 0; key < keys; key++) {
    await page.keyboard.press('a');
    await sleep(11 + (key % 7)); // uneven, so that keys land anywhere in a slice
  }
}

/** The first side is the one that the others are compared with. */
export const TABLES = {
  chain: {
    title: 'The 50-task chain, ms',
    job: session('chain', 'chain.js'),
    sides: ['slicewise'],
    rounds: 2,
  },
  bursts: {
    title: 'Small bursts, ns a task',
    job: session('smallBursts'),
    sides: [...ENGINES, 'floor'],
    rounds: 7,
    slowSides: ['postTask', 'polyfill'],
  },
  million: {
    title: 'One huge burst, ns a task',
    job: session('hugeBurst'),
    sides: [...ENGINES, 'floor'],
    rounds: 3,
  },
  timers: {
    title: 'Delays and yielding, ns a call',
    job: session('timers'),
    sides: ENGINES,
    rounds: 2,
  },
  continuations: {
    title: 'Continuations, ms',
    job: session('continuations'),
    sides: ['bare channel', ...ENGINES],
    rounds: 3,
    runtimes: BROWSERS,
  },
  slicing: {
    title: 'Slicing, ms',
    job: session('orders'),
    sides: ['unsliced', 'slicewise'],
    rounds: 2,
  },
  standard: {
    title: 'The standard scheduler, ns a task',
    job: session('postedTasks', 'standard.js'),
    sides: ['polyfill', 'slicewise', 'fallback', 'browser'],
    rounds: 3,
  },
  input: {
    title: 'Typing under React, ms',
    job: { ...session('typeDuringTransition', 'transition.js'), drive: typeKeys },
    options: { keys: 30 },
    sides: ENGINES,
    rounds: 1,
    runtimes: ['chromium'],
  },
  memory: {
    title: 'Memory, bytes',
    job: session('memory', 'memory.js'),
    sides: ENGINES,
    rounds: 1,
    runtimes: V8,
  },
  import: { title: 'Loading the main entry, ms', sides: ENGINES, rounds: 3, runtimes: V8 },
};

/** Tables that take their own samples. They import late, since set-up may yet have to install. */
export const OTHER_TABLES = {
  'for-each': {
    onlyWhenNamed: true,
    title: 'Sliced loops beside a plain one (median)',
    async rows({ runtimesOf, rounds = 5, scale }) {
      const job = session('benchmarkForEach', 'for-each.js');
      const rows = [];
      for await (const [name, runtime] of runtimesOf({ runtimes: V8 })) {
        const result = await runtime.run(job, 'slicewise', { rounds, length: 10_000_000 * scale });
        rows.push(...result.map((row) => ({ runtime: name, ...row })));
      }
      return rows;
    },
  },
  sort: {
    onlyWhenNamed: true,
    title: "Sorting 500,000 objects beside the engine's toSorted (median)",
    async rows({ runtimesOf, rounds = 5, scale }) {
      const job = session('benchmarkSort', 'sort.js');
      const rows = [];
      for await (const [name, runtime] of runtimesOf({ runtimes: V8 })) {
        for (const sorting of SORTINGS) {
          const options = { ...sorting, rounds, length: 500_000 * scale };
          rows.push({ runtime: name, ...(await runtime.run(job, 'slicewise', options)) });
        }
      }
      return rows;
    },
  },
  json: {
    onlyWhenNamed: true,
    title: 'JSON in Chromium, beside the built-in functions (median)',
    async rows({ runtimesOf, rounds = 7, scale }) {
      const job = session('benchmarkJson', 'json.js');
      const rows = [];
      for await (const [, chromium] of runtimesOf({ runtimes: ['chromium'] })) {
        for (const shape of ['long array', 'wide object', 'deep array', 'huge strings']) {
          const run = (options) => chromium.run(job, 'slicewise', { shape, ...options });
          rows.push(...(await run({ library: 'slicewise', megabytes: 25 * scale, rounds })));
          // It is too slow for more.
          rows.push(...(await run({ library: 'js-coroutines', megabytes: 2.5, rounds: 1 })));
        }
        for (const shape of ['typed array', 'records with toJSON', 'fields with toJSON']) {
          const options = { library: 'slicewise', shape, megabytes: 25 * scale, rounds };
          rows.push(...(await chromium.run(job, 'slicewise', options)));
        }
      }
      return rows;
    },
  },
  sources: {
    onlyWhenNamed: true,
    title: 'Reading and writing a file of 25 MB in Chromium, beside blocking code (median)',
    async rows({ runtimesOf, rounds = 7, scale }) {
      const job = session('benchmarkSources', 'sources.js');
      for await (const [, chromium] of runtimesOf({ runtimes: ['chromium'] })) {
        return chromium.run(job, 'slicewise', { megabytes: 25 * scale, rounds });
      }
      return [];
    },
  },
  'huge-file': {
    onlyWhenNamed: true,
    title: 'The heap while 700 MB are read or written in Chromium, MB',
    async rows({ runtimesOf }) {
      const job = session('benchmarkHugeFile', 'sources.js');
      const rows = [];
      for await (const [, chromium] of runtimesOf({ runtimes: ['chromium'] })) {
        for (const work of ['lines', 'jsonLines', 'items', 'stringifyStream']) {
          rows.push(...(await chromium.run(job, 'slicewise', { work, megabytes: 700 })));
        }
      }
      return rows;
    },
  },
  search: {
    onlyWhenNamed: true,
    title: 'Filtering and sorting 500,000 rows while keys are typed, ms (median)',
    async rows({ runtimesOf, rounds = 3, scale }) {
      const { benchSearch } = await import('./search.js');
      const rows = [];
      for await (const [name, runtime] of runtimesOf({ runtimes: BROWSERS })) {
        const measured = await benchSearch(runtime, { rounds, scale });
        rows.push(...measured.map((row) => ({ runtime: name, ...row })));
      }
      return rows;
    },
  },
  frames: {
    onlyWhenNamed: true,
    title: 'An animation, a scroll or keys beside long work, ms (median)',
    async rows({ runtimesOf, rounds = 1 }) {
      const { benchFrames, SCENES } = await import('./frames.js');
      buildPreset('emscripten', ['frames']);
      const rows = [];
      for await (const [name, runtime] of runtimesOf({ runtimes: BROWSERS })) {
        for (const [title, scene] of Object.entries(SCENES)) {
          if (scene.only && scene.only !== name) continue;
          const measured = await benchFrames(runtime, scene, rounds);
          rows.push(...measured.map((row) => ({ where: `${name}, ${title}`, ...row })));
        }
      }
      return rows;
    },
  },
  'c-program': {
    onlyWhenNamed: true,
    title: 'A C program in Chromium (median)',
    rows: async ({ rounds }) => (await import('./c-program.js')).benchCProgram({ rounds }),
  },
  'c-libraries': {
    onlyWhenNamed: true,
    title: 'SQLite, zlib and stb_image in Chromium (median)',
    rows: async ({ rounds }) => (await import('./c-libraries.js')).benchCLibraries({ rounds }),
  },
  wasm: {
    onlyWhenNamed: true,
    title: 'Prebuilt modules under slicewise/wasm (median)',
    async rows({ runtimesOf, rounds }) {
      const runtimes = [];
      for await (const [name] of runtimesOf({ runtimes: BROWSERS })) {
        runtimes.push(name);
      }
      return (await import('./wasm.js')).benchWasm({ runtimes, rounds });
    },
  },
  worker: {
    onlyWhenNamed: true,
    title: 'A worker: 500,000 rows there and back, and a tiny call (median)',
    async rows({ runtimesOf, ...options }) {
      const { benchCalls } = await import('./worker.js');
      const rows = [];
      for await (const [name] of runtimesOf({ runtimes: ['chromium', 'firefox'] })) {
        rows.push(...(await benchCalls(name, options)));
      }
      return rows;
    },
  },
  'worker-session': {
    onlyWhenNamed: true,
    title: 'A pool in Chromium, over many calls and forced stops',
    rows: async () => (await import('./worker.js')).benchSession(),
  },
  native: {
    title: 'The C core alone, ns a task',
    rows: async () => (await import('./native.js')).native(),
  },
  sizes: { title: 'Sizes', rows: async () => (await import('./sizes.js')).sizes() },
};
