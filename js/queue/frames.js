// Watches the browser's frames for the core, whose rule is in src/scheduler/frames.h.
import * as C from '#constants';

/** There are no frames in Node, and a worker's slices hold no frame of the page back. */
export const hasFrames = () =>
  typeof requestAnimationFrame === 'function' && !('importScripts' in globalThis);

/**
 * Jest's and Vitest's fakes have these marks. A test would have to advance them past every wait. And
 * once jsdom has asked them for a frame that is not let come, its frames end for good.
 */
export const hasFakeTimers = () =>
  typeof setTimeout === 'function' && ('clock' in setTimeout || '_isMockFunction' in setTimeout);

/**
 * @param {import('./core.js').Core} core
 * @param {() => number} now
 * @param {() => void} askCore Carries out what the core requests.
 */
export function watchFrames(core, now, askCore) {
  const requestFrame = requestAnimationFrame;
  const page = globalThis.document;
  let chosen = /** @type {number} */ (C.SW_KEEP_FRAMES_JOBS);
  core.setKeepFrames(chosen);

  /** A slice that is requested from here starts after the paint. @param {number} began */
  function onFrame(began) {
    core.frameCame(began, now());
    askCore();
  }

  // A hidden page's timers are slowed too, so the end of a wait would come a second late.
  function applyChoice() {
    page?.addEventListener('visibilitychange', applyChoice);
    core.setKeepFrames(page?.hidden || hasFakeTimers() ? C.SW_KEEP_FRAMES_NONE : chosen);
    askCore();
  }

  return {
    request() {
      if (!hasFakeTimers()) requestFrame(onFrame);
      applyChoice();
    },

    /** @param {number} which An `SW_KEEP_FRAMES_`. */
    keep(which) {
      chosen = which;
      applyChoice();
    },
  };
}
