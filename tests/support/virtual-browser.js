// The page's queue in a virtual browser, with frames and input. Import this before the package.
import { beforeEach } from 'node:test';

/** The callbacks that wait for a frame. */
export const requests = [];
/** A screen that `rations` paints only when no slice is waiting. */
export const screen = {};
/** The listeners on the window, as `{ type, listener, options }`. */
export const listeners = [];

const page = Object.assign(new EventTarget(), { hidden: false });
Object.assign(globalThis, {
  document: page,
  requestAnimationFrame: (run) => requests.push(run),
  addEventListener: (type, listener, options) => listeners.push({ type, listener, options }),
  removeEventListener(type, listener) {
    const index = listeners.findIndex((each) => each.type === type && each.listener === listener);
    listeners.splice(index, 1);
  },
});

const { host, microtasks, scheduler, tasks } = await import('./virtual-page.js');

export { host, scheduler, tasks };

export function dispatch(type, target = {}) {
  for (const each of [...listeners]) if (each.type === type) each.listener({ type, target });
}

export function hide(hidden) {
  page.hidden = hidden;
  screen.paints = !hidden;
  page.dispatchEvent(new Event('visibilitychange'));
}

/** Runs a frame that has the time of the screen's last tick. */
export function paint() {
  screen.frames.push(host.time);
  for (const run of requests.splice(0)) run((screen.lastTick * 1000) / screen.hertz);
  host.spend(screen.cost);
}

/** One task of the browser. False if it has none. */
function step() {
  const period = 1000 / screen.hertz;
  const next = Math.max(screen.lastTick + 1, screen.idleTick + 1);
  if (requests.length === 0) screen.idleTick = Math.floor(host.time / period);
  const tick = requests.length > 0 && screen.paints ? next * period : Infinity;
  const timer = host.takeTimer(Math.min(host.time, tick));
  if (timer) {
    timer.wake();
  } else if ((tick <= host.time && !screen.rations) || !host.step(tick)) {
    if (tick === Infinity) return false;
    host.time = Math.max(host.time, tick);
    screen.lastTick = Math.max(next, Math.floor(host.time / period));
    paint();
  }
  return true;
}

/** Lets the browser run until a condition holds, or it has nothing left. */
export async function browse(isOver = () => false) {
  do await microtasks();
  while (!isOver() && step());
}

/** Starts 1,000 ms of work, and tells how the page and the work fared. */
export async function beside(start) {
  const began = host.time;
  screen.frames = [];
  let took;
  start(1000).then(() => {
    took = Math.round(host.time - began);
  });
  await browse();
  const frames = screen.frames.filter((time) => time < began + took);
  return { fps: (1000 * frames.length) / took, share: 1000 / took };
}

export const job = (length, options) =>
  tasks.run(function* () {
    for (let done = 0; done < length; done++) yield host.spend(1);
  }, options);

export const render = (length, priority = 3) =>
  new Promise((resolve) => {
    let left = length;
    scheduler.unstable_scheduleCallback(priority, function work() {
      for (; left > 0 && !scheduler.unstable_shouldYield(); left--) host.spend(1);
      return left > 0 ? work : resolve();
    });
  });

/** Lets so much time pass that the queue has forgotten the input and the rationing. */
export async function startOver(settings) {
  await browse();
  host.spend(100_000);
  const usual = { hertz: 60, cost: 0, rations: true, frames: [], lastTick: 0, idleTick: 0 };
  Object.assign(screen, usual, settings);
}

beforeEach(async () => {
  hide(false);
  tasks.configure({ keepFrames: 'jobs' });
  await startOver();
  // The queue learns the screen's rate anew.
  await beside(job);
});
