// A Cloudflare Worker whose requests each await a job.
import { parse } from 'scheduler/json';
import { scheduler } from 'scheduler/standard';
import { afterPaint, map, run, whenIdle, yieldIfNeeded } from 'scheduler/tasks';

const pause = () => new Promise((resolve) => setTimeout(resolve, 10));

const WORK = {
  long: async () => (await map(Array(1e6), String)).length,
  // A request's body can be read only inside that request.
  body: (request) => pause().then(() => parse(request.body)),
  waits: () => map([1, 2, 3], (item) => pause().then(() => item), { onProgress() {} }),
  async yields() {
    for (const step of [yieldIfNeeded, pause, scheduler.yield, pause, afterPaint, pause, whenIdle])
      await step();
    return 'done';
  },
  postedDelay: () => scheduler.postTask(() => 'ran', { delay: 10 }).catch(String),
  delay: () => run(() => 'ran', { delay: 10 }).catch(String),
};

export default {
  fetch: async (request) =>
    Response.json(await WORK[new URL(request.url).pathname.slice(1)](request)),
};
