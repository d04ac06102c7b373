// Jobs beside real frames. This is bundled, and runs in a browser.
import { run } from 'slicewise/tasks';
import { startTrace } from 'slicewise/trace';

const waitsIn = ({ slices }) => slices.filter((slice) => slice.frameWait > 0);

/** Starts a job that works until `isOver(recording)`, and resolves to the recording. */
export async function workUntil(isOver) {
  const trace = startTrace();
  await run(function* () {
    while (!isOver(trace.read())) {
      for (const start = performance.now(); performance.now() - start < 5; );
      yield;
    }
  });
  return trace.stop();
}

/** Resolves once five waits have each held a frame of an animation. */
export async function keepFrames() {
  const painted = [];
  let frame = requestAnimationFrame(function animate() {
    painted.push(performance.now());
    frame = requestAnimationFrame(animate);
  });
  const holdsFrame = ({ start, frameWait }) =>
    painted.some((time) => time >= start - frameWait && time <= start);
  const recording = await workUntil((sofar) => waitsIn(sofar).filter(holdsFrame).length >= 5);
  cancelAnimationFrame(frame);
  return waitsIn(recording).filter(holdsFrame).length;
}

/** Resolves to the waits of 30 slices, from the moment at which `hasBegun()` holds. */
export async function waitsOnce(hasBegun) {
  await workUntil(hasBegun);
  return waitsIn(await workUntil(({ slices }) => slices.length >= 30)).length;
}
