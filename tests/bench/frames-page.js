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

/** Steps a millisecond, for a way that is given this long. */
async function speedOf(way, duration, scheduler) {
  let began;
  let steps = 0;
  function step() {
    const time = performance.now();
    began ??= time;
    if (time >= began + duration) return false;
    compute();
    steps++;
    return true;
  }
  await way(step, scheduler);
  return steps / Math.min(duration, performance.now() - began);
}

function blocking(step) {
  while (step());
}

const nextFrame = () => new Promise(requestAnimationFrame);

export async function animateBeside(scheduler, { way, frameCosts, duration }) {
  document.body.innerHTML = '<div style="position: fixed; padding: 40px; background: teal"></div>';
  document.body.style.height = '100000px';
  await speedOf(blocking, 100);
  const rows = [];
  for (const cost of frameCosts) {
    const before = await speedOf(blocking, 150);
    await nextFrame();
    const times = [];
    let frame = requestAnimationFrame(function animate() {
      times.push(performance.now());
      document.body.firstChild.style.left = `${times.length % 500}px`;
      spin(cost);
      frame = requestAnimationFrame(animate);
    });
    await nextFrame();
    const speed = await speedOf(WAYS[way], duration, scheduler);
    await nextFrame();
    cancelAnimationFrame(frame);
    const after = await speedOf(blocking, 150);
    rows.push({
      cost,
      fps: (1000 * (times.length - 1)) / (times.at(-1) - times[0]),
      worstGap: Math.max(...times.slice(1).map((time, index) => time - times[index])),
      share: (200 * speed) / (before + after),
    });
  }
  document.title = 'over';
  return rows;
}
