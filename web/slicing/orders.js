import { createScheduler } from 'slicewise/create';
import { startTrace } from 'slicewise/trace';
import { createdQueues } from '../../js/queue/observers.js';
import { spin } from '../shared/spin.js';

/** @typedef {{ orders: number, cost: number, sliceLength: number, sliced: boolean }} SetUp */

/** Two loops that stand for everything else that wants the thread: a timer's, and the frames'. */
function bystanders() {
  /** @type {number[]} */
  const turns = [];
  /** @type {number[]} */
  const frames = [];
  let timer = setTimeout(function turn() {
    turns.push(performance.now());
    timer = setTimeout(turn);
  });
  let request = requestAnimationFrame(function frame() {
    frames.push(performance.now());
    request = requestAnimationFrame(frame);
  });
  return function stop() {
    clearTimeout(timer);
    cancelAnimationFrame(request);
    return { turns, frames };
  };
}

/**
 * Processes the orders in one Normal task. It has a scheduler of its own, so that the slice length
 * of React's stays as it is.
 * @param {SetUp} setUp
 * @param {import('../shared/runs.js').RunControl} control
 */
export async function runOrders(setUp, { signal, onProgress }) {
  const scheduler = createScheduler();
  const queue = createdQueues.get(scheduler);
  queue?.configure({ sliceLength: setUp.sliceLength });
  const trace = startTrace({ scheduler });
  let processed = 0;

  /** @type {{ turns: number[], frames: number[] }} */
  const { turns, frames } = await new Promise((resolve) => {
    /** @type {ReturnType<typeof bystanders> | undefined} */
    let stopBystanders;
    scheduler.unstable_scheduleCallback(scheduler.unstable_NormalPriority, processOrders);

    function processOrders() {
      stopBystanders ??= bystanders();
      onProgress(processed, setUp.orders);
      for (; processed < setUp.orders && !signal.aborted; processed++) {
        if (setUp.sliced && scheduler.unstable_shouldYield()) return processOrders;
        spin(setUp.cost);
      }
      resolve(stopBystanders());
    }
  });

  const recording = trace.stop();
  scheduler.dispose();
  const longestBlock = Math.max(...recording.slices.map(({ start, end }) => end - start));
  return { setUp, processed, turns, frames, recording, longestBlock };
}

/** @typedef {Awaited<ReturnType<typeof runOrders>>} OrdersResult */
