// Next.js replaces `setImmediate` by one that runs before timers and I/O, so that a job would hold
// every other request. A message arrives only when the event loop turns, and so shows whether the
// loop does. Importing this makes a slice wait for that message, while jobs keep the loop out.
import { host, mayWait, queue } from '../queue/page.js';

/** How long slices may follow each other while the loop has not turned, and how often to look. */
const PATIENCE_MS = 10;

const { now, requestSlice } = host;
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
  requestSlice(run);
}

function send() {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close?.();
    onLoopTurn();
  };
  port2.postMessage(null);
  isUnderWay = true;
}

/** @param {() => void} run */
function requestSliceOnceLoopTurns(run) {
  if (queue.readyJobs() > 0 && now() - sentAt >= PATIENCE_MS) {
    if (isUnderWay) {
      // A test's stand-in for MessageChannel may never deliver.
      held = { run, timer: host.setTimer(onLoopTurn, PATIENCE_MS) };
      return;
    }
    sentAt = now();
    // From a microtask, which a test that steps through slices in one go never reaches. Where there
    // is no MessageChannel, no slice ever waits.
    Promise.resolve()
      .then(send)
      .catch(() => {});
  }
  requestSlice(run);
}

if (mayWait && typeof setImmediate === 'function') host.requestSlice = requestSliceOnceLoopTurns;
