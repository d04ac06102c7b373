// An animation beside long work. Each way calls `step` until that returns false. For browsers.
import { isTimeToYield, yieldControl } from 'main-thread-scheduling';
import { createElement, startTransition, useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import { scheduler as standard } from 'slicewise/standard';
import { configure, run, yieldIfNeeded } from 'slicewise/tasks';
import createProgram from '../../build/emscripten/programs/frames.cjs';
import { spin } from '../../web/shared/spin.js';

const job = (step) =>
  run(function* () {
    while (step()) yield;
  });

const cJob = (joins) => (step, scheduler) =>
  new Promise((finish) => {
    createProgram({ scheduler, step, finish }).then((program) => program._start(joins, false));
  });

function Row({ step }) {
  for (let count = 0; count < 5; count++) step();
}

function Rows({ step, onDone }) {
  useEffect(() => void onDone());
  return Array.from({ length: 5000 }, (_, key) => createElement(Row, { key, step }));
}

function transition(step) {
  const root = createRoot(document.createElement('div'));
  return new Promise((onDone) => {
    startTransition(() => root.render(createElement(Rows, { step, onDone })));
  });
}

const byStrategy = (strategy) => async (step) => {
  while (step()) if (isTimeToYield(strategy)) await yieldControl(strategy);
};

const yieldingBy = (scheduler) => async (step) => {
  for (let sliceEnd = 0; step(); ) {
    if (performance.now() < sliceEnd) continue;
    await scheduler.yield();
    sliceEnd = performance.now() + 5;
  }
};

const keeping =
  (keepFrames, way) =>
  (...given) => {
    configure({ keepFrames });
    return way(...given);
  };

const WAYS = {
  job,
  async yieldIfNeeded(step) {
    while (step()) await yieldIfNeeded();
  },
  'C job': cJob(true),
  'C job, own queue': cJob(false),
  "transition, keepFrames 'all'": keeping('all', transition),
  "job, keepFrames 'none'": keeping('none', job),
  'transition on the peer': transition,
  setTimeout: yieldingBy({ yield: () => new Promise((resolve) => setTimeout(resolve)) }),
  'scheduler.yield': yieldingBy(globalThis.scheduler),
  'slicewise/standard': yieldingBy(standard),
  'main-thread-scheduling, smooth': byStrategy('smooth'),
  'main-thread-scheduling, interactive': byStrategy('interactive'),
};

const state = new Int32Array([1]);

/** Takes about 0.1 ms, and allocates nothing. */
function compute() {
  let value = state[0];
  for (let round = 0; round < 60_000; round++)
    value = (Math.imul(value ^ (value >>> 7), 69069) + 1) | 0;
  state[0] = value;
}

/** Gives a way this long. Returns its steps a millisecond, and the share of the time in steps. */
async function work(way, duration, scheduler) {
  let began;
  let steps = 0;
  let busy = 0;
  function step() {
    const time = performance.now();
    began ??= time;
    if (time >= began + duration) return false;
    compute();
    steps++;
    busy += performance.now() - time;
    return true;
  }
  await way(step, scheduler);
  const took = Math.min(duration, performance.now() - began);
  return { began, ended: began + took, speed: steps / took, share: busy / took };
}

function blocking(step) {
  while (step());
}

const nextFrame = () => new Promise(requestAnimationFrame);

/** Moves a box in each frame, and notes the frames' times. */
function animate(cost) {
  const animation = { times: [], stop: () => cancelAnimationFrame(frame) };
  let frame = requestAnimationFrame(function move() {
    animation.times.push(performance.now());
    document.body.firstChild.style.left = `${animation.times.length % 500}px`;
    spin(cost);
    frame = requestAnimationFrame(move);
  });
  return animation;
}

/** Notes how long each key waits for its handler, and a message for which that handler asks. */
function watchKeys() {
  const keys = [];
  const input = document.body.appendChild(document.createElement('input'));
  input.style.width = '100%';
  input.focus();
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => keys.push({ ...data, answered: performance.now() });
  input.onkeydown = ({ timeStamp }) =>
    port2.postMessage({ pressed: timeStamp, handled: performance.now() });
  return keys;
}

/** Notes when each scroll begins. */
function watchScrolls() {
  const starts = [];
  let last = -Infinity;
  function onWheel({ timeStamp }) {
    if (timeStamp - last > 500) starts.push(timeStamp);
    last = timeStamp;
  }
  addEventListener('wheel', onWheel, { passive: true });
  return starts;
}

/** Of the six frames in 100 ms. */
const droppedAfter = (start, times) =>
  Math.max(0, 6 - times.filter((time) => time >= start && time < start + 100).length);

export async function animateBeside(scheduler, { way, cost, duration, types }) {
  document.body.innerHTML = '<div style="position: fixed; padding: 40px; background: teal"></div>';
  document.body.style.height = '100000px';
  await work(blocking, 100);
  const before = await work(blocking, 150);
  const keys = types ? watchKeys() : [];
  while (types && keys.length < 3) await nextFrame();
  const scrolls = watchScrolls();
  const animation = cost === null ? undefined : animate(cost);
  await nextFrame();
  await nextFrame();
  const { began, ended, speed, share } = await work(WAYS[way], duration, scheduler);
  await nextFrame();
  animation?.stop();
  document.title = 'over';
  const after = await work(blocking, 150);

  const times = animation?.times ?? [];
  const gaps = times.slice(1).map((time, index) => time - times[index]);
  const counted = keys.filter(({ pressed }) => began <= pressed && pressed <= ended);
  return {
    fps: animation ? (1000 * gaps.length) / (times.at(-1) - times[0]) : [],
    'worst gap': animation ? Math.max(...gaps) : [],
    'speed, %': (200 * speed) / (before.speed + after.speed),
    'thread, %': 100 * share,
    "key's wait": counted.map((key) => key.handled - key.pressed),
    "message's wait": counted.map((key) => key.answered - key.handled),
    'dropped as a scroll begins': scrolls
      .filter((start) => began + 200 < start && start < ended - 100)
      .map((start) => droppedAfter(start, times)),
  };
}
