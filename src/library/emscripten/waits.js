// What JavaScript keeps for C, and for how long the runtime stays alive.
//
// The files of this folder are the JavaScript half of the Emscripten host. The build joins them
// into one, emscripten_library.js. The linker copies each function's text into the program, so a
// function sees only the names that its `__deps` list. Names from outside are quoted, which keeps
// Closure from renaming them. The optimiser of Emscripten 3.1.6 breaks optional chains and
// destructuring, so there are none.

const swHost = {
  /** By id. @type {Record<number, SwWait>} */
  waits: {},
  waitCount: 0,
  lastWait: 0,
  inC: false,
  keepsAlive: false,
  mallocMayFail: false,
  /** Whether a task called `exit`, which Emscripten itself forgets without -sEXIT_RUNTIME. */
  exited: false,
  /** What C threw, while it recovers. A promise may take it. @type {{ error: unknown } | null} */
  thrown: null,
};

function swHasExited() {
  return ABORT || swHost.exited || (typeof runtimeExited !== 'undefined' && runtimeExited);
}

// Not while C runs, because `exit` in a task ends only a runtime that nothing keeps alive.
function swUpdateKeepAlive() {
  const needed = swHost.waitCount > 0 && !swHost.inC;
  if (ABORT || needed === swHost.keepsAlive) return;
  swHost.keepsAlive = needed;
  if (needed) runtimeKeepalivePush();
  else runtimeKeepalivePop();
}

/** Returns the value before. @param {boolean} inC */
function swSetInC(inC) {
  const before = swHost.inC;
  swHost.inC = inC;
  swUpdateKeepAlive();
  return before;
}

/** @param {SwWait} wait */
function swAddWait(wait) {
  do swHost.lastWait = (swHost.lastWait % 0x7fffffff) + 1;
  while (swHost.waits[swHost.lastWait]);
  swHost.waits[swHost.lastWait] = wait;
  swHost.waitCount++;
  swUpdateKeepAlive();
  return swHost.lastWait;
}

/** Whether there was such a wait. @param {number} id */
function swRemoveWait(id) {
  if (!swHost.waits[id]) return false;
  delete swHost.waits[id];
  swHost.waitCount--;
  swUpdateKeepAlive();
  return true;
}

/** Whether there was such a wait. @param {number} id */
function swCancel(id) {
  const wait = swHost.waits[id];
  if (swRemoveWait(id)) wait.cancel();
  return !!wait;
}

mergeInto(LibraryManager.library, {
  $swHost: swHost,
  $swHasExited: swHasExited,
  $swHasExited__deps: ['$swHost'],
  $swUpdateKeepAlive: swUpdateKeepAlive,
  $swUpdateKeepAlive__deps: ['$swHost', '$runtimeKeepalivePush', '$runtimeKeepalivePop'],
  $swSetInC: swSetInC,
  $swSetInC__deps: ['$swUpdateKeepAlive'],
  $swAddWait: swAddWait,
  $swAddWait__deps: ['$swUpdateKeepAlive'],
  $swRemoveWait: swRemoveWait,
  $swRemoveWait__deps: ['$swUpdateKeepAlive'],
  $swCancel: swCancel,
  $swCancel__deps: ['$swRemoveWait'],

  sw_js_hold: function hold() {
    return swAddWait({ cancel() {} });
  },
  sw_js_hold__deps: ['$swAddWait'],
  sw_js_cancel: function cancel(/** @type {number} */ id) {
    swCancel(id);
  },
  sw_js_cancel__deps: ['$swCancel'],
  sw_js_has_exited: function hasExited() {
    return swHasExited();
  },
  sw_js_has_exited__deps: ['$swHasExited'],
  sw_js_has_exited__sig: 'i',
});
