import { configure, run } from 'slicewise/tasks';
import { spin } from '../shared/spin.js';

export const RUN_MS = 3000;

/**
 * Runs a job for a fixed time, and notes the frames that the browser starts meanwhile.
 * @param {'jobs' | 'none'} keepFrames
 * @param {import('../shared/runs.js').RunControl} control
 */
export async function countFrames(keepFrames, { signal, onProgress }) {
  const start = performance.now();
  const elapsed = () => performance.now() - start;
  /** @type {number[]} */
  const frames = [];
  let request = requestAnimationFrame(function note() {
    frames.push(elapsed());
    onProgress(elapsed(), RUN_MS);
    request = requestAnimationFrame(note);
  });

  let orders = 0;
  function* processOrders() {
    for (; elapsed() < RUN_MS; orders++) {
      spin(1);
      yield;
    }
  }

  configure({ keepFrames });
  try {
    await run(processOrders, { signal });
  } finally {
    cancelAnimationFrame(request);
    configure({ keepFrames: 'jobs' });
  }
  const duration = elapsed();
  const gaps = [...frames, duration].map((time, index) => time - (frames[index - 1] ?? 0));
  return { frames, orders, rate: (frames.length * 1000) / duration, worstGap: Math.max(...gaps) };
}

/** @typedef {Awaited<ReturnType<typeof countFrames>>} Count */
