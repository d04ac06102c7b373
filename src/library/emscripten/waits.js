// What JavaScript keeps for C, and for how long the runtime stays alive.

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
function swCancelWait(id) {
  const wait = swHost.waits[id];
  if (swRemoveWait(id)) wait.cancel();
  return !!wait;
}

function sw_js_keep_alive() {
  return swAddWait({ cancel() {} });
}

/** @param {number} id */
function sw_js_cancel(id) {
  swCancelWait(id);
}

function sw_js_has_exited() {
  return swHasExited();
}
