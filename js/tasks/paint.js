// Waits for a paint. A frame's callbacks run before it, and a slice that they ask for runs after it.
import { SW_PRIORITY_IMMEDIATE } from '#constants';
import { captureFrames } from '../queue/frames.js';
import { expectsFrames, queue } from '../queue/page.js';
import { framesRest, onVisibilityChange } from '../queue/page-events.js';
import { readOptions } from './options.js';
import { onAbort, reasonOf } from './signals.js';

const { unstable_scheduleCallback: schedule, unstable_cancelCallback: cancel } = queue.api;

const requestFrame = expectsFrames ? captureFrames(queue.now) : undefined;

/** A browser may withhold frames for reasons that nothing but their absence shows. */
const PATIENCE_MS = 100;

/** Those who wait for the one frame that is requested. @type {Set<() => void>} */
const waiting = new Set();
/** @type {'unrequested' | 'requested' | 'missing'} */
let frame = 'unrequested';

function release() {
  for (const waiter of waiting) waiter();
}

if (expectsFrames) onVisibilityChange(() => framesRest() && release());

function onFrame() {
  frame = 'unrequested';
  release();
}

/**
 * Resolves after the next frame has been painted. Where no frames come, it resolves after one turn of
 * the host.
 * @param {import('./types.js').PaintOptions} [options]
 * @returns {Promise<void>}
 */
export function afterPaint(options) {
  return new Promise((resolve, reject) => {
    // `onProgress` is ignored. With it, the context of `useTask` fits.
    const { signal } = readOptions('afterPaint', options, ['signal', 'onProgress']);
    if (signal?.aborted) throw reasonOf(signal);
    // A turn first, in which React can commit the feedback that it was just given.
    let task = schedule(SW_PRIORITY_IMMEDIATE, waitForFrame);
    const stopListening = signal && onAbort(signal, settle);

    /** @param {() => void} step Takes the place of the step that is queued. */
    function goOnWith(step, delay = 0) {
      cancel(task);
      task = schedule(SW_PRIORITY_IMMEDIATE, step, { delay });
    }

    function waitForFrame() {
      if (!requestFrame || frame === 'missing' || framesRest()) return settle();
      // In two halves, since a long task can use up one while the frame is only held back.
      goOnWith(() => goOnWith(giveUp, PATIENCE_MS), PATIENCE_MS);
      waiting.add(afterFrame);
      if (frame === 'requested') return;
      frame = 'requested';
      requestFrame(onFrame);
    }

    function afterFrame() {
      waiting.delete(afterFrame);
      goOnWith(settle);
    }

    function giveUp() {
      frame = 'missing';
      release();
    }

    function settle() {
      waiting.delete(afterFrame);
      stopListening?.();
      cancel(task);
      if (signal?.aborted) reject(reasonOf(signal));
      else resolve();
    }
  });
}
