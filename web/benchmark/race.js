import * as peer from 'scheduler/index.js';
import * as slicewise from 'slicewise';
import { formatNumber } from '../shared/format.js';
import { settle } from '../shared/runs.js';
import * as floor from './floor.js';
import { bursts, debounce, randomDelays } from './workloads.js';

/** @import { Side } from './workloads.js' */

export const ROUNDS = 5;

/** Enough for a clock that steps by 1 ms, and few enough not to freeze the page. */
const TASKS = 50_000;

/**
 * @typedef {object} Entrant
 * @property {string} side
 * @property {() => Promise<number>} sample Nanoseconds for a task.
 */

/** @type {(sample: (side: Side) => Promise<number>) => Entrant[]} */
const onBoth = (sample) => [
  { side: 'scheduler', sample: () => sample(peer) },
  { side: 'Slicewise', sample: () => sample(slicewise) },
];

const WORK = [
  ...[1, 100, 10_000].map((size) => ({
    name: `Bursts of ${formatNumber(size)}`,
    entrants: [
      ...onBoth((side) => bursts(side, size, TASKS)),
      { side: 'Floor', sample: () => bursts(floor, size, TASKS) },
    ],
  })),
  { name: 'Random delays', entrants: onBoth((side) => randomDelays(side, TASKS / 2)) },
  { name: 'Schedule, then cancel', entrants: onBoth((side) => debounce(side, TASKS, false)) },
];

const SAMPLES = ROUNDS * WORK.flatMap(({ entrants }) => entrants).length;

/**
 * Each side's best time for each piece of work. The sides take turns.
 * @param {import('../shared/runs.js').RunControl} control
 */
export async function race({ signal, onProgress }) {
  const results = [];
  let taken = 0;
  for (const { name, entrants } of WORK) {
    const costs = entrants.map(({ side }) => ({ side, cost: Infinity }));
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, { sample }] of entrants.entries()) {
        costs[index].cost = Math.min(costs[index].cost, await sample());
        onProgress(++taken, SAMPLES);
        await settle(1);
        signal.throwIfAborted();
      }
    }
    results.push({ name, costs });
  }
  if (results.some(({ costs }) => costs.some(({ cost }) => cost <= 0))) {
    throw new Error('this browser’s clock is too coarse to time a task.');
  }
  return results;
}

/** @typedef {Awaited<ReturnType<typeof race>>[number]} Result */
