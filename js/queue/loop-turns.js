// Next.js replaces `setImmediate` by one that runs before timers and I/O, so that a job would hold
// every other request. A message arrives only when the event loop turns, and so shows whether it does.

/** How long slices may follow each other while the loop has not turned, and how often to look. */
const PATIENCE_MS = 10;

/**
 * Wraps a host's `requestSlice`, so that beside jobs a slice waits for a loop that is kept out.
 * @param {import('./types.js').Host} host
 * @param {() => unknown} holdsJobs
 * @returns {import('./types.js').Host['requestSlice']}
 */
export function lettingTheLoopIn({ now, requestSlice }, holdsJobs) {
  let sentAt = -Infinity;
  let isUnderWay = false;
  /** @type {(() => void) | undefined} */
  let held;

  function send() {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      const run = held;
      port1.close();
      isUnderWay = false;
      held = undefined;
      if (run) requestSlice(run);
    };
    port2.postMessage(null);
    isUnderWay = true;
  }

  return (run) => {
    if (holdsJobs() && now() - sentAt >= PATIENCE_MS) {
      if (isUnderWay) {
        held = run;
        return;
      }
      sentAt = now();
      // From a microtask, which a test that steps through slices in one go never reaches. Where
      // there is no working MessageChannel, no slice ever waits.
      Promise.resolve()
        .then(send)
        .catch(() => {});
    }
    requestSlice(run);
  };
}
