// The same filter-and-sort by Slicewise and by its rivals, while keys are typed in Chromium.
import { setTimeout as sleep } from 'node:timers/promises';
import { summarise } from './measure.js';

const WAYS = [
  'blocking',
  'slicewise',
  'slicewise, slices of 2 ms',
  "slicewise, keepFrames 'none'",
  'scheduler.yield',
  'setTimeout',
  'js-coroutines',
  'js-coroutines, internal engine',
  'main-thread-scheduling, interactive',
  'main-thread-scheduling, smooth',
  'main-thread-scheduling, idle',
  'worker, rows copied both ways',
  'worker that keeps the rows',
];

/** A way that waits for idle time may make no progress until the typing stops. */
const LONGEST_TYPING_MS = 5000;

/** Like a person, it does not wait for the page to take one key before it presses the next. */
async function typeUntilOver(page) {
  await page.waitForSelector('input', { timeout: 0 });
  let isOver = false;
  const over = page
    .evaluate(() => globalThis.searchesOver)
    .finally(() => {
      isOver = true;
    });
  const presses = [];
  while (!isOver) {
    presses.push(page.keyboard.press('a'));
    await sleep(40 + ((presses.length * 7) % 23)); // uneven, so that keys land anywhere in a frame
  }
  await Promise.all([over, ...presses]);
}

const JOB = { file: 'search-page.js', session: 'searchWhileTyping', drive: typeUntilOver };

function rowOf(way, sessions) {
  const samples = (name) => sessions.flatMap((session) => session[name]);
  const median = (name) => summarise(samples(name)).median;
  return {
    way,
    'total, no keys': median('alone'),
    total: median('typing'),
    "key's wait": median('key'),
    'worst key': Math.max(...samples('key')),
    "transition's wait": median('transition'),
    'worst transition': Math.max(...samples('transition')),
    keys: samples('key').length,
  };
}

export async function benchSearch(chromium, { rounds, scale, ways = WAYS }) {
  const sessions = new Map(ways.map((way) => [way, []]));
  for (let round = 0; round < rounds; round++) {
    // Each round starts with another way, so that none is always first.
    for (const way of ways.map((_, index) => ways[(index + round) % ways.length])) {
      // Under the rivals, React runs on its own scheduler.
      const side = way.startsWith('slicewise') ? 'slicewise' : 'peer';
      const options = {
        way,
        length: 500_000 * scale,
        leastKeys: 20,
        longestTyping: LONGEST_TYPING_MS * scale,
      };
      sessions.get(way).push(await chromium.run(JOB, side, options));
    }
  }
  return ways.map((way) => rowOf(way, sessions.get(way)));
}
