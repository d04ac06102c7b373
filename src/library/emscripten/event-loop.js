// Slices, timers, frames and input, for a scheduler with a queue of its own.

/** Channels with no message under way. @type {MessageChannel[]} */
const swIdleChannels = [];

/** Returns the function that gives the message up. @param {() => void} slice */
function swPostMessage(slice) {
  const channel = swIdleChannels.pop() || new MessageChannel();
  channel.port1.onmessage = () => {
    // A port that listens keeps the program in memory, and Node's process alive.
    channel.port1.onmessage = null;
    // Node takes up to 1,000 messages from one port before it looks at its timers again.
    const swapped = { port1: channel.port2, port2: channel.port1 };
    swIdleChannels.push('unref' in channel.port1 ? swapped : channel);
    slice();
  };
  channel.port2.postMessage(null);
  return () => {
    channel.port1.onmessage = null;
    channel.port1.close();
  };
}

/**
 * Whether `setImmediate` took the slice. Next.js's edge sandbox has one that throws.
 * @param {() => void} slice
 */
function swTryImmediate(slice) {
  let hasRun = false;
  try {
    globalThis['setImmediate'](() => {
      hasRun = true;
      slice();
    });
  } catch (error) {
    // A test's stand-in may run the slice at once, and then this is a task's error.
    if (hasRun) throw error;
    return false;
  }
  return true;
}

/**
 * Chooses as the JavaScript entries do. Returns what swPostMessage does, if it used that.
 * @param {() => void} slice
 */
function swPostSlice(slice) {
  if (typeof globalThis['setImmediate'] === 'function' && swTryImmediate(slice)) return null;
  if (typeof MessageChannel === 'function') return swPostMessage(slice);
  setTimeout(slice, 0);
  return null;
}

/**
 * Makes the call that was waited for, unless the wait was cancelled.
 * @param {number} wait
 * @param {number} scheduler
 * @param {number} run
 * @param {number} recover
 */
function swEndWait(wait, scheduler, run, recover) {
  if (swCancelWait(wait)) swRun(() => swCallC('vi', run, [scheduler]), scheduler, recover);
}

/**
 * @param {number} scheduler
 * @param {number} run
 * @param {number} recover
 */
function sw_js_request_slice(scheduler, run, recover) {
  const slice = () => swEndWait(wait, scheduler, run, recover);
  const postAgain = () => {
    if (giveUpMessage) giveUpMessage();
    giveUpMessage = swPostSlice(slice);
  };
  const wait = swAddWait({ cancel: swPageEvents.onPageReturn(postAgain) });
  let giveUpMessage = swPostSlice(slice);
  return wait;
}

/**
 * @param {number} scheduler
 * @param {number} run
 * @param {number} recover
 * @param {number} delay
 */
function sw_js_set_timer(scheduler, run, recover, delay) {
  const wait = swAddWait({ cancel: () => clearTimeout(timer) });
  const timer = setTimeout(() => swEndWait(wait, scheduler, run, recover), Math.ceil(delay));
  return wait;
}

function sw_js_frames_come() {
  const isPage = typeof document === 'object' && typeof requestAnimationFrame === 'function';
  return isPage && !swPageEvents.framesRest();
}

/**
 * @param {number} scheduler
 * @param {number} run
 * @param {number} onVisibilityChange
 * @param {number} recover
 */
function sw_js_request_frame(scheduler, run, onVisibilityChange, recover) {
  const listener = () =>
    swRun(() => swCallC('vi', onVisibilityChange, [scheduler]), scheduler, recover);
  const wait = swAddWait({ cancel: swPageEvents.onVisibilityChange(listener) });
  /** @param {number} began */
  const onFrame = (began) => {
    if (!swCancelWait(wait)) return;
    swRun(() => swCallC('vid', run, [scheduler, performance.now() - began]), scheduler, recover);
  };
  // Through a promise, since a test's stand-in may throw, or call back before C has the wait.
  new Promise(requestAnimationFrame).then(onFrame, () => onFrame(performance.now()));
  return wait;
}

/**
 * @param {number} scheduler
 * @param {number} note
 */
function sw_js_listen_for_input(scheduler, note) {
  const cancel = swPageEvents.onInput((isScroll) => {
    if (!swHasExited()) swCallC('vii', note, [scheduler, Number(isScroll)]);
  });
  return swAddWait({ cancel });
}
