// The parts of Emscripten's runtime that would do the wrong thing for a task or a job. Outside
// those, each behaves as Emscripten's own.

/** @param {number} size */
function swOnOutOfMemory(size) {
  if (!swHost.mallocMayFail) swAbortOutOfMemory(size);
}

/** @param {boolean} mayFail */
function sw_js_let_malloc_fail(mayFail) {
  swHost.mallocMayFail = mayFail;
}

/**
 * Called with -sSTACK_OVERFLOW_CHECK=2. Emscripten's message names the size of the program's stack.
 * @param {number} pointer
 */
function swOnStackOverflow(pointer) {
  if (swStacks.current) swStackOverflowed(swStacks.current);
  swAbortStackOverflow(pointer);
}

/**
 * `dynCall` and Embind call function pointers through this, which swCanPauseByAsyncify must know.
 * @type {typeof swDynCall}
 */
function swCountDynCall(signature, pointer, args) {
  const stack = swStacks.current;
  if (stack) stack.dynCalls++;
  try {
    return swDynCall(signature, pointer, args);
  } finally {
    if (stack) stack.dynCalls--;
  }
}

/** link.js replaces each symbol that this build has, and keeps the original under another name. */
const swOverrides = [
  { symbol: '$abortOnCannotGrowMemory', by: swOnOutOfMemory, keptAs: '$swAbortOutOfMemory' },
  { symbol: '__handle_stack_overflow', by: swOnStackOverflow, keptAs: '$swAbortStackOverflow' },
  { symbol: '$dynCallLegacy', by: swCountDynCall, keptAs: '$swDynCall' },
];

// Emscripten's handleAsync has no path for a rejection. Only swSleepByAsyncify passes a `fail`.
if (ASYNCIFY === 1) {
  /** @param {() => Promise<number>} start */
  LibraryManager.library.$Asyncify.handleAsync = function handleAsync(start) {
    return Asyncify.handleSleep((wake, fail) => start().then(wake, fail));
  };
}

/** For overrides.c. @param {number} file */
function swSyncsAtOnce(file) {
  const stream = FS.getStream(file);
  return !stream || !stream.node.mount.type.syncfs;
}

const swFsyncSleeps = ASYNCIFY && !WASMFS && '$FS' in LibraryManager.library;
const sw_js_syncs_at_once = swFsyncSleeps ? swSyncsAtOnce : swDoNothing;
