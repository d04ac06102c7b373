import { createScheduler } from 'slicewise/create';
import { startTrace } from 'slicewise/trace';
import { createdQueues } from '../../js/observers.js';
import { spin } from '../shared/spin.js';

/** @typedef {{ orders: number, cost: number, sliceLength: number, sliced: boolean }} Job */

/** A `setTimeout(0)` loop: it stands for everything else that wants the thread. */
function timerLoop() {
  /** @type {number[]} */
  const turns = [];
  let timer = setTimeout(function turn() {
    turns.push(performance.now());
    timer = setTimeout(turn);
  });
  return { turns, stop: () => clearTimeout(timer) };
}

/**
 * Processes the orders in one Normal task. It has a scheduler of its own, so that the slice length
 * of React's stays as it is.
 * @param {Job} job
 */
export async function runOrders(job) {
  const scheduler = createScheduler();
  createdQueues.get(scheduler)?.engine.exports.setSliceLength(job.sliceLength);
  const trace = startTrace({ scheduler });
  let processed = 0;

  /** @type {number[]} */
  const turns = await new Promise((resolve) => {
    /** @type {ReturnType<typeof timerLoop> | undefined} */
    let timer;
    scheduler.unstable_scheduleCallback(scheduler.unstable_NormalPriority, processOrders);

    function processOrders() {
      timer ??= timerLoop();
      for (; processed < job.orders; processed++) {
        if (job.sliced && scheduler.unstable_shouldYield()) return processOrders;
        spin(job.cost);
      }
      timer.stop();
      resolve(timer.turns);
    }
  });

  const recording = trace.stop();
  scheduler.dispose();
  const longestBlock = Math.max(...recording.slices.map(({ start, end }) => end - start));
  return { job, processed, turns, recording, longestBlock };
}

/** @typedef {Awaited<ReturnType<typeof runOrders>>} OrdersResult */
