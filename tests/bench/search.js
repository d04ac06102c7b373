// The same filter-and-sort by Slicewise and by its rivals, while keys are typed.
import { medianRatio, summarise } from './measure.js';
import { type } from './user.js';

const WAYS = [
  'blocking',
  'slicewise',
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

const JOB = { file: 'search-page.js', session: 'searchWhileTyping', drive: type };

const totalsOf = (sessions) => sessions.map(({ typing }) => summarise(typing).median);

function rowOf(way, sessions, ours) {
  const samples = (name) => sessions.flatMap((session) => session[name]);
  const median = (name) => summarise(samples(name)).median;
  return {
    way,
    'total, no keys': median('alone'),
    total: median('typing'),
    'total ÷ ours': medianRatio(totalsOf(sessions), totalsOf(ours)),
    "key's wait": median('key'),
    'worst key': Math.max(...samples('key')),
    "transition's wait": median('transition'),
    'worst transition': Math.max(...samples('transition')),
    keys: samples('key').length,
  };
}

export async function benchSearch(browser, { rounds, scale, ways = WAYS }) {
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
      sessions.get(way).push(await browser.run(JOB, side, options));
    }
  }
  return ways.map((way) => rowOf(way, sessions.get(way), sessions.get('slicewise')));
}
