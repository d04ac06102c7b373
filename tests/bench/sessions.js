// A session is what one fresh process or page does for one side. It returns samples by row.
import * as workloads from '../../web/benchmark/workloads.js';

async function repeat(times, sample) {
  const samples = [];
  for (let i = 0; i < times; i++) samples.push(await sample());
  return samples;
}

/** The first sample warms the JIT up, and is dropped. */
const warm = async (times, sample) => (await repeat(times + 1, sample)).slice(1);
const counted = (count) => count.toLocaleString('en');

export async function smallBursts(s, { scale, slow }) {
  const rows = {};
  if (!slow) await workloads.bursts(s, 10_000 * scale, 100_000);
  for (const size of [1, 100, 10_000].map((base) => base * scale)) {
    const total = slow ? 10_000 : 60_000;
    const sample = () => workloads.bursts(s, size, total);
    rows[`Burst of ${counted(size)}`] = slow ? [await sample()] : await warm(3, sample);
  }
  return rows;
}

export async function hugeBurst(s, { scale }) {
  await workloads.bursts(s, 1000, 50_000);
  const size = 1_000_000 * scale;
  return { [`Burst of ${counted(size)}`]: [await workloads.bursts(s, size, size)] };
}

export async function timers(s, { scale }) {
  const count = 100_000 * scale;
  return {
    [`${counted(count)} random delays`]: await warm(1, () => workloads.randomDelays(s, count)),
    'Debounce, alone': await warm(2, () => workloads.debounce(s, count, false)),
    'Debounce, behind a timer': await warm(2, () => workloads.debounce(s, count, true)),
    shouldYield: await warm(2, () => workloads.shouldYield(s, 2 * count)),
  };
}

export async function continuations(s, { scale }) {
  const steps = 5000 * scale;
  const samples = await warm(3, () => workloads.continuations(s, steps));
  return { [`${counted(steps)} continuations`]: samples };
}

export async function orders(s, { scale, side }) {
  const count = 300 * scale;
  return {
    [`${counted(count)} orders of 1 ms`]: [await workloads.orders(s, count, side !== 'unsliced')],
  };
}
