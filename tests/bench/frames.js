// Frames a second beside long work, by Slicewise and by its rivals.
import { summarise } from './measure.js';
import { scroll, type } from './user.js';

export const WAYS = [
  'job',
  'yieldIfNeeded',
  'C job',
  'C job, own queue',
  "transition, keepFrames 'all'",
  "job, keepFrames 'none'",
  'transition on the peer',
  'setTimeout',
  'scheduler.yield',
  'slicewise/standard',
  'main-thread-scheduling, smooth',
  'main-thread-scheduling, interactive',
];

const TYPING_WAYS = ['job', 'yieldIfNeeded', 'C job', 'C job, own queue', 'setTimeout'];

/** What happens beside the work. A cost is that of a frame, and null stands for no animation. */
export const SCENES = {
  'at rest': {},
  'frames of 8 ms': { cost: 8, ways: ['job', 'transition on the peer'] },
  'frames of 40 ms': { cost: 40, ways: ['job', 'transition on the peer'] },
  scrolling: { drive: scroll(), only: 'chromium' },
  'scrolling, frames of 8 ms': { drive: scroll(), only: 'chromium', cost: 8, ways: ['job'] },
  'scrolls begin': { drive: scroll(12), only: 'chromium', duration: 4000, ways: ['job'] },
  typing: { drive: type, duration: 4000, cost: null, ways: TYPING_WAYS },
  'typing, animation': { drive: type, duration: 4000, ways: TYPING_WAYS },
};

/** One row for each way. The figures are medians. */
export async function benchFrames(
  runtime,
  { drive, cost = 0, duration = 1500, ways = WAYS },
  rounds,
) {
  const job = { file: 'frames-page.js', session: 'animateBeside', drive };
  const samples = new Map(ways.map((way) => [way, []]));
  for (let round = 0; round < rounds; round++) {
    for (const way of ways) {
      const side = way.endsWith('peer') ? 'peer' : 'slicewise';
      const options = { way, cost, duration, types: drive === type };
      samples.get(way).push(await runtime.run(job, side, options));
    }
  }
  return Array.from(samples, ([way, rounds]) => {
    const medians = Object.keys(rounds[0]).map((figure) => {
      const values = rounds.flatMap((round) => round[figure]);
      return [figure, values.length > 0 ? summarise(values).median : ''];
    });
    return { way, ...Object.fromEntries(medians) };
  });
}
