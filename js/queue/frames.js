// Watches the browser's frames for the core, whose rule is in src/scheduler/frames.h.
import * as C from '#constants';
import { framesRest, hasFakeTimers, onVisibilityChange } from './page-events.js';

/** There are no frames in Node, and a worker's slices hold no frame of the page back. */
export const hasFrames = () =>
  typeof requestAnimationFrame === 'function' && !('importScripts' in globalThis);

/**
 * Captures `requestAnimationFrame`, as a host captures its globals. If a test's stand-in throws, the
 * frame counts as having come.
 * @param {() => number} now
 * @returns {(onFrame: (began: number) => void) => void}
 */
export function captureFrames(now) {
  const requestFrame = requestAnimationFrame;
  return (onFrame) => {
    let hasCome = false;
    try {
      requestFrame((began) => {
        hasCome = true;
        onFrame(began);
      });
    } catch (error) {
      // Stand-ins may run a frame and its slice at once, and then this is a task's error.
      if (hasCome) throw error;
      onFrame(now());
    }
  };
}

/**
 * @param {import('./core.js').Core} core
 * @param {() => number} now
 * @param {() => void} askCore Carries out what the core requests.
 */
export function watchFrames(core, now, askCore) {
  const requestFrame = captureFrames(now);
  let chosen = /** @type {number} */ (C.SW_KEEP_FRAMES_JOBS);
  core.setKeepFrames(chosen);
  onVisibilityChange(applyChoice);

  /** A slice that is requested from here starts after the paint. @param {number} began */
  function onFrame(began) {
    core.frameCame(began, now());
    askCore();
  }

  function applyChoice() {
    core.setKeepFrames(framesRest() ? C.SW_KEEP_FRAMES_NONE : chosen);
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
