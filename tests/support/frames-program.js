// Jobs beside real frames. This is bundled, and runs in a browser.
import { run } from 'slicewise/tasks';
import { startTrace } from 'slicewise/trace';

const waitsIn = ({ slices }) => slices.filter((slice) => slice.frameWait > 0);

/** Starts a job that works until `isOver(recording)`, and resolves to the recording. */
async function workUntil(isOver) {
  const trace = startTrace();
  await run(function* () {
    while (!isOver(trace.read())) {
      for (const start = performance.now(); performance.now() - start < 5; );
      yield;
    }
  });
  return trace.stop();
}

/**
 * Resolves to the order of a job's turns and an animation's frames, with frames in a row as one.
 * The frames are real, but from now on only the turns move the clock. Each takes no real time and
 * an hour by that clock, so a frame is due after it on any machine, and comes only if it is awaited.
 * Each turn also scrolls, so that frames count as rationed in every browser.
 */
export async function turnsAndFrames(turns) {
  // Late enough that the queue asks for the first frame, whatever it has learned before.
  let time = performance.now() + 3_600_000;
  performance.now = () => time;
  const log = [];
  let frame = requestAnimationFrame(function animate() {
    if (log.at(-1) === 'turn') log.push('frame');
    frame = requestAnimationFrame(animate);
  });
  await run(function* () {
    for (let turn = 0; turn < turns; turn++) {
      log.push('turn');
      time += 3_600_000;
      dispatchEvent(new Event('scroll'));
      yield;
    }
  });
  cancelAnimationFrame(frame);
  return log;
}

/** Resolves to the waits of 30 slices, from the moment at which `hasBegun()` holds. */
export async function waitsOnce(hasBegun) {
  await workUntil(hasBegun);
  return waitsIn(await workUntil(({ slices }) => slices.length >= 30)).length;
}
