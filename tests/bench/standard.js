// The cost of a posted task. Runs in Node and, bundled, in a browser.

const install = async () => (await import('slicewise/standard')).install({ replace: true });

const SIDES = {
  browser() {},
  slicewise: install,
  fallback: () => import('./sides/no-native-scheduler.js').then(install),
  polyfill: () => import('./sides/polyfill.js'),
};

const nothing = () => {};
const posted = (count, options) =>
  Promise.all(Array.from({ length: count }, () => scheduler.postTask(nothing, options)));

const WORKLOADS = {
  'posted at once': (count) => posted(count),
  'posted at once, with a signal': (count) =>
    posted(count, { signal: new TaskController().signal }),
  async 'posted one after another'(count) {
    for (let index = 0; index < count; index++) await scheduler.postTask(nothing);
  },
  async 'a loop on yield'(count) {
    for (let index = 0; index < count; index++) await scheduler.yield();
  },
};

/** Run it once in a fresh process or page. */
export async function postedTasks(_side, { side, scale }) {
  // In Node, `slicewise` is the fallback.
  if (['browser', 'fallback'].includes(side) && !globalThis.scheduler) return {};
  await SIDES[side]();
  const count = 2000 * scale;
  const samples = {};
  for (const [name, work] of Object.entries(WORKLOADS)) {
    samples[name] = [];
    for (let round = 0; round < 4; round++) {
      const start = performance.now();
      await work(count);
      // The first round warms up.
      if (round > 0) samples[name].push(((performance.now() - start) * 1e6) / count);
    }
  }
  return samples;
}
