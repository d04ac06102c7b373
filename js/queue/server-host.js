// Next.js replaces `setImmediate` by one that runs before timers and I/O, so that a job would hold
// every other request. A message arrives only when the event loop turns, and so shows whether the
// loop does.

/** @import { Host } from './types.js' */

/** How long slices may follow each other while the loop has not turned, and how often to look. */
const PATIENCE_MS = 10;

/**
 * A host whose next slice waits for such a message, while jobs keep the event loop from turning.
 * @param {Host} host
 * @param {() => unknown} hasReadyJobs
 * @returns {Host}
 */
export function serverHost(host, hasReadyJobs) {
  // Captured as every host's globals are, unless it is Node's own getter, which is slow to load it.
  const Channel = Object.getOwnPropertyDescriptor(globalThis, 'MessageChannel')?.value;
  let sentAt = -Infinity;
  let isUnderWay = false;
  /** The slice that waits for the message. @type {{ run(): void, timer: unknown } | undefined} */
  let held;

  function onLoopTurn() {
    isUnderWay = false;
    if (!held) return;
    const { run, timer } = held;
    held = undefined;
    host.clearTimer(timer);
    host.requestSlice(run);
  }

  function send() {
    const { port1, port2 } = new (Channel ?? MessageChannel)();
    port1.onmessage = () => {
      port1.close?.();
      onLoopTurn();
    };
    port2.postMessage(null);
    isUnderWay = true;
  }

  /** @param {() => void} run */
  function requestSlice(run) {
    if (hasReadyJobs() && host.now() - sentAt >= PATIENCE_MS) {
      if (isUnderWay) {
        // A test's stand-in for MessageChannel may never deliver.
        held = { run, timer: host.setTimer(onLoopTurn, PATIENCE_MS) };
        return;
      }
      sentAt = host.now();
      // From a microtask, which a test that steps through slices in one go never reaches. If the
      // channel cannot be made, no slice ever waits.
      Promise.resolve()
        .then(send)
        .catch(() => {});
    }
    host.requestSlice(run);
  }

  return { ...host, requestSlice };
}
