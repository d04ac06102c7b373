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

let isOffScreen = false;

/** Whether no frame is to be expected. Browsers also slow the timers that would end a wait for one. */
export const framesRest = () => globalThis.document?.hidden || isOffScreen || hasFakeTimers();

/**
 * A browser stops the frames of an iframe from another origin while that iframe is off the screen.
 * @param {() => void} listener Called for as long as the page lives, when `framesRest` may have changed.
 */
export function onVisibilityChange(listener) {
  const { document, top, frameElement } = globalThis;
  document?.addEventListener('visibilitychange', listener);
  if (top === globalThis.self || frameElement || typeof IntersectionObserver !== 'function') return;
  new IntersectionObserver((entries) => {
    isOffScreen = !entries[entries.length - 1].isIntersecting;
    listener();
  }).observe(document.documentElement);
}

/**
 * Captures `requestAnimationFrame`, as a host captures its globals. If a test's stand-in throws, the
 * frame counts as having come.
 * @param {() => number} now
 * @returns {(onFrame: (began: number) => void) => void}
 */
export function captureFrames(now) {
  const requestFrame = requestAnimationFrame;
  return (onFrame) => {
    try {
      requestFrame(onFrame);
    } catch {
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
