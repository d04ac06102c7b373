// Watches the browser's frames for the core, whose rule is in src/scheduler/frames.h.
import * as C from '#constants';

/** There are no frames in Node, and a worker's slices hold no frame of the page back. */
export const hasFrames = () =>
  typeof requestAnimationFrame === 'function' && !('importScripts' in globalThis);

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
    core.setKeepFrames(page?.hidden ? C.SW_KEEP_FRAMES_NONE : chosen);
    askCore();
  }

  return {
    request() {
      requestFrame(onFrame);
      applyChoice();
    },

    /** @param {number} which An `SW_KEEP_FRAMES_`. */
    keep(which) {
      chosen = which;
      applyChoice();
    },
  };
}
