// Ways to filter and sort rows in a browser. Each takes the rows, and returns the search to time.

// The build with native generators, which is quicker than the one that the package's name loads.
import {
  useInternalEngine as chooseEngine,
  filterAsync,
  sortAsync,
} from 'js-coroutines/dist/es6/index.js';
import { isTimeToYield, yieldControl } from 'main-thread-scheduling';
import { filter, sort } from 'slicewise/tasks';
import { MergeSort } from '../../js/tasks/merge-sort.js';
import { COMPARISONS } from './customers.js';

const matches = (row) => row.name.includes('o');
const compare = COMPARISONS.string;

/** As long as Slicewise's and React's slices. */
const SLICE_MS = 5;

/** Whoever writes the loop knows that its steps are quick, and so can read the clock seldom. */
const STEPS_A_CHECK = 256;

/** For the ways that can only yield. They get Slicewise's merge sort, so that only the yields differ. */
function ownLoops(isTimeUp, letHostIn) {
  return (rows) => async () => {
    const found = [];
    function filterFrom(start) {
      const end = Math.min(start + STEPS_A_CHECK, rows.length);
      for (let index = start; index < end; index++) {
        if (matches(rows[index])) found.push(rows[index]);
      }
    }
    await letHostIn();
    for (let start = 0; start < rows.length; start += STEPS_A_CHECK) {
      filterFrom(start);
      if (isTimeUp()) await letHostIn();
    }
    const merging = new MergeSort(found, found.length, compare);
    while (!merging.isDone()) {
      merging.advance(STEPS_A_CHECK);
      if (isTimeUp()) await letHostIn();
    }
    return merging.result;
  };
}

function inSlices(yieldToHost) {
  let sliceEnd;
  return ownLoops(
    () => performance.now() >= sliceEnd,
    async () => {
      await yieldToHost();
      sliceEnd = performance.now() + SLICE_MS;
    },
  );
}

const byStrategy = (strategy) =>
  ownLoops(
    () => isTimeToYield(strategy),
    () => yieldControl(strategy),
  );

const byCoroutines = (rows) => async () => {
  const found = await filterAsync(rows, matches);
  await sortAsync(found, compare);
  return found;
};

/** Starts a worker. Returns a function that sends it a message, and resolves to the answer. */
function startWorker(answer) {
  const source = `
    const search = (rows) => rows.filter(${matches}).sort(${compare});
    let kept;
    onmessage = ({ data }) => { ${answer} };`;
  const worker = new Worker(URL.createObjectURL(new Blob([source])));
  return (message) =>
    new Promise((resolve, reject) => {
      worker.onmessage = (event) => resolve(event.data);
      worker.onerror = (event) => reject(new Error(event.message));
      worker.postMessage(message);
    });
}

export const WAYS = {
  blocking: (rows) => () => rows.filter(matches).sort(compare),

  slicewise: (rows) => async () => sort(await filter(rows, matches), compare),

  'scheduler.yield': inSlices(() => globalThis.scheduler.yield()),

  setTimeout: inSlices(() => new Promise((resolve) => setTimeout(resolve))),

  // By default it works in idle callbacks. Its internal engine works after each frame instead.
  'js-coroutines': byCoroutines,
  'js-coroutines, internal engine'(rows) {
    chooseEngine(true);
    return byCoroutines(rows);
  },

  'main-thread-scheduling, interactive': byStrategy('interactive'),
  'main-thread-scheduling, smooth': byStrategy('smooth'),
  'main-thread-scheduling, idle': byStrategy('idle'),

  'worker, rows copied both ways'(rows) {
    const ask = startWorker('postMessage(search(data));');
    return () => ask(rows);
  },

  // The first copy is not timed. Only ids come back, and their buffer is moved without a copy.
  async 'worker that keeps the rows'(rows) {
    const ask = startWorker(`
      kept ??= data;
      const ids = Uint32Array.from(search(kept), (row) => row.id);
      postMessage(ids, [ids.buffer]);`);
    await ask(rows);
    return async () => Array.from(await ask(null), (id) => rows[id]);
  },
};
