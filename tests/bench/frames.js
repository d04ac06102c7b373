// Frames a second beside long work, by Slicewise and by its rivals.
import { setTimeout as sleep } from 'node:timers/promises';
import { summarise } from './measure.js';

export const WAYS = [
  'job',
  'yieldIfNeeded',
  'C job',
  'C job, own queue',
  "transition, keepFrames 'all'",
  "job, keepFrames 'none'",
  'transition on the peer',
  'scheduler.yield',
  'slicewise/standard',
  'main-thread-scheduling, smooth',
  'main-thread-scheduling, interactive',
];

/** Like a person, it does not wait for the page to take one turn of the wheel before the next. */
async function scrollUntilOver(page) {
  let isOver = false;
  const over = page
    .waitForFunction(() => document.title === 'over', { polling: 'mutation', timeout: 0 })
    .finally(() => {
      isOver = true;
    });
  await page.mouse.move(300, 300);
  const turns = [];
  while (!isOver) {
    turns.push(page.mouse.wheel({ deltaY: 20 }));
    await sleep(16);
  }
  await Promise.all([over, ...turns]);
}

/** One row for each way, with a cell for each cost of a frame. The figures are medians. */
export async function benchFrames(
  runtime,
  { scrolls, rounds, ways = WAYS, frameCosts = [0, 8, 40] },
) {
  const job = { file: 'frames-page.js', session: 'animateBeside' };
  if (scrolls) job.drive = scrollUntilOver;
  const rows = [];
  for (const way of ways) {
    const side = way.endsWith('peer') ? 'peer' : 'slicewise';
    const samples = [];
    for (let round = 0; round < rounds; round++) {
      samples.push(await runtime.run(job, side, { way, frameCosts, duration: 1500 }));
    }
    const cells = frameCosts.map((cost, index) => {
      const [fps, gap, share] = ['fps', 'worstGap', 'share'].map((figure) =>
        Math.round(summarise(samples.map((sample) => sample[index][figure])).median),
      );
      return [`frames of ${cost} ms`, `${fps} / ${gap} / ${share}%`];
    });
    rows.push({ way, ...Object.fromEntries(cells) });
  }
  return rows;
}
