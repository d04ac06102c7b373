// The JavaScript half of the Emscripten host; emscripten_library.h has its contracts.
// The linker copies each function's text into the program, so a function sees only the names that
// its `__deps` list. Names from outside are quoted, which keeps Closure from renaming them.
// biome-ignore-all lint/complexity/useLiteralKeys: see above

const swHost = {
  /** How to cancel each wait, by its id. @type {Record<number, () => void>} */
  waits: {},
  waitCount: 0,
  lastWait: 0,
  inC: false,
  keepsAlive: false,
  /** @type {MessageChannel | null} */
  channel: null,
  /** One for each message under way. @type {(() => void)[]} */
  slices: [],
};

// Not while C runs, because `exit` in a task ends only a runtime that nothing keeps alive.
function swUpdateKeepAlive() {
  const needed = swHost.waitCount > 0 && !swHost.inC;
  if (ABORT || needed === swHost.keepsAlive) return;
  swHost.keepsAlive = needed;
  if (needed) runtimeKeepalivePush();
  else runtimeKeepalivePop();
}

/** @param {() => void} cancel */
function swAddWait(cancel) {
  do swHost.lastWait = (swHost.lastWait % 0x7fffffff) + 1;
  while (swHost.waits[swHost.lastWait]);
  swHost.waits[swHost.lastWait] = cancel;
  swHost.waitCount++;
  swUpdateKeepAlive();
  return swHost.lastWait;
}

/** @param {number} wait */
function swRemoveWait(wait) {
  if (!swHost.waits[wait]) return;
  delete swHost.waits[wait];
  swHost.waitCount--;
  swUpdateKeepAlive();
}

/** @param {number} wait */
function swCancel(wait) {
  if (swHost.waits[wait]) swHost.waits[wait]();
  swRemoveWait(wait);
}

/**
 * Calls C. An exception skips the code that frees C's stack frames, so they are freed here.
 * @param {number} scheduler
 * @param {number} run
 * @param {number} recover
 * @param {number} index Of the task in the page's queue, or 0.
 * @returns {boolean}
 */
function swCall(scheduler, run, recover, index) {
  const stack = stackSave();
  try {
    if (index !== 0) return !!dynCall('iii', run, [scheduler, index]);
    dynCall('vi', run, [scheduler]);
    return false;
  } catch (error) {
    if (!ABORT && !(error instanceof ExitStatus)) {
      if (error !== 'unwind') stackRestore(stack);
      swCall(scheduler, recover, recover, 0);
    }
    throw error;
  }
}

/**
 * Makes the call that was waited for. The wait ends, unless this returns true.
 * @param {number} wait
 * @param {number} scheduler
 * @param {number} run
 * @param {number} recover
 * @param {number} index
 */
function swRun(wait, scheduler, run, recover, index) {
  if (!swHost.waits[wait]) return false;
  const wasInC = swHost.inC;
  let continues = false;
  let exited = false;
  swHost.inC = true;
  swUpdateKeepAlive();
  try {
    continues = !ABORT && swCall(scheduler, run, recover, index);
  } catch (error) {
    exited = error instanceof ExitStatus;
    // Emscripten throws 'unwind' to return to the event loop: that is no error.
    if (!exited && error !== 'unwind') throw error;
  } finally {
    if (!continues) swRemoveWait(wait);
    if (exited || ABORT) Object.keys(swHost.waits).map(Number).forEach(swCancel);
    swHost.inC = wasInC;
    swUpdateKeepAlive();
  }
  // After a callback, Emscripten exits the runtime if nothing keeps it alive.
  if (!exited && !ABORT && !wasInC) callUserCallback(() => {});
  return continues;
}

/** Chooses as the JavaScript entries do. @param {() => void} slice */
function swPostSlice(slice) {
  if (typeof globalThis['setImmediate'] === 'function') {
    globalThis['setImmediate'](slice);
  } else if (typeof MessageChannel === 'function') {
    if (!swHost.channel) {
      swHost.channel = new MessageChannel();
      swHost.channel.port1.onmessage = () => swHost.slices.splice(0, 1)[0]();
    }
    swHost.slices.push(slice);
    swHost.channel.port2.postMessage(null);
  } else {
    setTimeout(slice, 0);
  }
}

/**
 * @param {number} scheduler
 * @param {number} run
 * @param {number} recover
 */
function requestSlice(scheduler, run, recover) {
  // A message cannot be taken back: swRun ignores it once its wait is gone.
  const wait = swAddWait(() => {});
  swPostSlice(() => swRun(wait, scheduler, run, recover, 0));
  return wait;
}

/**
 * @param {number} scheduler
 * @param {number} run
 * @param {number} recover
 * @param {number} delay
 */
function setTimer(scheduler, run, recover, delay) {
  const wait = swAddWait(() => clearTimeout(timer));
  const timer = setTimeout(() => swRun(wait, scheduler, run, recover, 0), Math.ceil(delay));
  return wait;
}

/**
 * @param {number} scheduler
 * @param {number} run
 * @param {number} recover
 * @param {number} index
 * @param {number} priority
 * @param {number} delay
 */
function pageSchedule(scheduler, run, recover, index, priority, delay) {
  const page = Module['scheduler'];
  let wait = 0;
  const runCTask = () => (swRun(wait, scheduler, run, recover, index) ? runCTask : undefined);
  try {
    const task = page['unstable_scheduleCallback'](priority, runCTask, { ['delay']: delay });
    wait = swAddWait(() => page['unstable_cancelCallback'](task));
  } catch (_refusal) {
    // C reports it as a status.
  }
  return wait;
}

function pageHasScheduler() {
  const page = Module['scheduler'] || {};
  const needed = ['unstable_scheduleCallback', 'unstable_cancelCallback', 'unstable_shouldYield'];
  return needed.every((name) => typeof page[name] === 'function');
}

function pageShouldYield() {
  return Module['scheduler']['unstable_shouldYield']();
}

/** @param {number} wait */
function cancel(wait) {
  swCancel(wait);
}

// Older versions of Emscripten always link these, and do not know them as dependencies.
const stackFunctions = ['$stackSave', '$stackRestore'].filter(
  (name) => name in LibraryManager.library,
);

mergeInto(LibraryManager.library, {
  $swHost: swHost,
  $swUpdateKeepAlive: swUpdateKeepAlive,
  $swUpdateKeepAlive__deps: ['$swHost', '$runtimeKeepalivePush', '$runtimeKeepalivePop'],
  $swAddWait: swAddWait,
  $swAddWait__deps: ['$swHost', '$swUpdateKeepAlive'],
  $swRemoveWait: swRemoveWait,
  $swRemoveWait__deps: ['$swHost', '$swUpdateKeepAlive'],
  $swCancel: swCancel,
  $swCancel__deps: ['$swHost', '$swRemoveWait'],
  $swCall: swCall,
  $swCall__deps: ['$dynCall', ...stackFunctions],
  $swRun: swRun,
  $swRun__deps: ['$swCall', '$swCancel', '$swRemoveWait', '$callUserCallback'],
  $swPostSlice: swPostSlice,
  $swPostSlice__deps: ['$swHost'],

  sw_js_request_slice: requestSlice,
  sw_js_request_slice__deps: ['$swAddWait', '$swPostSlice', '$swRun'],
  sw_js_set_timer: setTimer,
  sw_js_set_timer__deps: ['$swAddWait', '$swRun'],
  sw_js_page_schedule: pageSchedule,
  sw_js_page_schedule__deps: ['$swAddWait', '$swRun'],
  sw_js_page_has_scheduler: pageHasScheduler,
  sw_js_page_should_yield: pageShouldYield,
  sw_js_cancel: cancel,
  sw_js_cancel__deps: ['$swCancel'],
});
