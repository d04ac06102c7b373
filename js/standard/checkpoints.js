// A task may start only when no microtask is left. A turn of the host for each task would see to
// that, but costs several times as much as the task, and in WebKit far more. These ways are cheaper.
import { inMicrotask } from '../tasks/resuming.js';

const CHECKPOINTS = 32;

/** @typedef {() => boolean} Step Returns whether it wants another call. */

/** Node calls a tick that a microtask asks for after the last microtask. @param {Step} step */
function inTicks(step, left = CHECKPOINTS) {
  const tick = () => step() && left > 1 && inTicks(step, left - 1);
  inMicrotask(() => globalThis.process.nextTick(tick));
}

/** A browser runs all microtasks after each listener of an event. */
function listenersOfMessage() {
  const { port1, port2 } = new MessageChannel();
  /** @type {Step} */
  let latestStep;
  for (let count = 0; count < CHECKPOINTS; count++) {
    port1.addEventListener('message', (event) => latestStep() || event.stopImmediatePropagation());
  }
  port1.start();
  return (/** @type {Step} */ step) => {
    latestStep = step;
    port2.postMessage(null);
  };
}

/** @type {((step: Step) => void) | undefined} */
let inListeners;

/**
 * Soon calls `step` a few times, each time when no microtask is left. Nothing may depend on those
 * calls: other runtimes make none, and the next use of this function may take them over.
 * @param {Step} step
 */
export function atCheckpoints(step) {
  if (globalThis.process?.versions?.node) {
    inTicks(step);
  } else if ('isSecureContext' in globalThis) {
    // Only a browser's pages and workers have that global.
    inListeners ??= listenersOfMessage();
    inListeners(step);
  }
}
