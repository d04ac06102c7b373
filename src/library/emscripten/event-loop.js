// Slices, timers and frames, for a scheduler with a queue of its own.

const swMessages = {
  /** @type {MessageChannel | null} */
  channel: null,
  /** One for each message under way. @type {(() => void)[]} */
  slices: [],
};

/** Chooses as the JavaScript entries do. @param {() => void} slice */
function swPostSlice(slice) {
  // biome-ignore-start lint/complexity/useLiteralKeys: quoted for Closure
  if (typeof globalThis['setImmediate'] === 'function') {
    globalThis['setImmediate'](slice);
    // biome-ignore-end lint/complexity/useLiteralKeys: quoted for Closure
  } else if (typeof MessageChannel === 'function') {
    if (!swMessages.channel) {
      swMessages.channel = new MessageChannel();
      swMessages.channel.port1.onmessage = () => swMessages.slices.splice(0, 1)[0]();
    }
    swMessages.slices.push(slice);
    swMessages.channel.port2.postMessage(null);
  } else {
    setTimeout(slice, 0);
  }
}

/**
 * Makes the call that was waited for, unless the wait was cancelled.
 * @param {number} wait
 * @param {number} scheduler
 * @param {number} run
 * @param {number} recover
 */
function swEndWait(wait, scheduler, run, recover) {
  if (swRemoveWait(wait)) swRun(() => swCallC('vi', run, [scheduler]), scheduler, recover);
}

/**
 * @param {number} scheduler
 * @param {number} run
 * @param {number} recover
 */
function swRequestSlice(scheduler, run, recover) {
  // A message cannot be taken back, so cancelling only removes the wait.
  const wait = swAddWait({ cancel() {} });
  swPostSlice(() => swEndWait(wait, scheduler, run, recover));
  return wait;
}

/**
 * @param {number} scheduler
 * @param {number} run
 * @param {number} recover
 * @param {number} delay
 */
function swSetTimer(scheduler, run, recover, delay) {
  const wait = swAddWait({ cancel: () => clearTimeout(timer) });
  const timer = setTimeout(() => swEndWait(wait, scheduler, run, recover), Math.ceil(delay));
  return wait;
}

/** A test would have to advance fake timers, which have `clock`, past every wait for a frame. */
function swFramesCome() {
  const isPage = typeof document === 'object' && typeof requestAnimationFrame === 'function';
  return isPage && !document.hidden && !('clock' in setTimeout);
}

/**
 * @param {number} scheduler
 * @param {number} run
 * @param {number} onVisibilityChange
 * @param {number} recover
 */
function swRequestFrame(scheduler, run, onVisibilityChange, recover) {
  const listener = () =>
    swRun(() => swCallC('vi', onVisibilityChange, [scheduler]), scheduler, recover);
  document.addEventListener('visibilitychange', listener);
  const frame = requestAnimationFrame((began) => {
    swCancel(wait);
    swRun(() => swCallC('vid', run, [scheduler, performance.now() - began]), scheduler, recover);
  });
  const wait = swAddWait({
    cancel() {
      cancelAnimationFrame(frame);
      document.removeEventListener('visibilitychange', listener);
    },
  });
  return wait;
}

mergeInto(LibraryManager.library, {
  $swMessages: swMessages,
  $swPostSlice: swPostSlice,
  $swPostSlice__deps: ['$swMessages'],
  $swEndWait: swEndWait,
  $swEndWait__deps: ['$swRemoveWait', '$swRun'],

  sw_js_request_slice: swRequestSlice,
  sw_js_request_slice__deps: ['$swAddWait', '$swEndWait', '$swPostSlice'],
  sw_js_set_timer: swSetTimer,
  sw_js_set_timer__deps: ['$swAddWait', '$swEndWait'],
  sw_js_frames_come: swFramesCome,
  sw_js_request_frame: swRequestFrame,
  sw_js_request_frame__deps: ['$swAddWait', '$swCancel', '$swRun'],
});
