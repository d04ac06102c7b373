// The parts of Emscripten's runtime that would do the wrong thing for a task or a job. Outside
// those, each does what it did.
// biome-ignore-all lint/complexity/useOptionalChain: too new for Emscripten 3.1.6

/**
 * Replaces a function of Emscripten's, if this build has it, and keeps that one under another name.
 * @param {string} name
 * @param {string} keptAs
 * @param {(value: number) => void} replacement
 * @param {string[]} deps
 */
function swOverride(name, keptAs, replacement, deps) {
  const library = LibraryManager.library;
  if (!library[name]) return;
  mergeInto(library, {
    [keptAs]: library[name],
    [`${keptAs}__deps`]: library[`${name}__deps`] || [],
    [name]: replacement,
    [`${name}__deps`]: [keptAs, ...deps],
  });
}

swOverride(
  '$abortOnCannotGrowMemory',
  '$swAbortOutOfMemory',
  function outOfMemory(size) {
    if (!swHost.mallocMayFail) swAbortOutOfMemory(size);
  },
  ['$swHost'],
);

// Called with -sSTACK_OVERFLOW_CHECK=2. Its message names the size of the program's own stack.
swOverride(
  '__handle_stack_overflow',
  '$swAbortStackOverflow',
  function stackOverflow(pointer) {
    if (swStacks.current) swStackOverflowed(swStacks.current);
    swAbortStackOverflow(pointer);
  },
  ['$swStackOverflowed', '$swStacks'],
);

// Emscripten's has no path for a rejection. Only swSleepByAsyncify passes a `fail`.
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

mergeInto(LibraryManager.library, {
  sw_js_let_malloc_fail: function letMallocFail(/** @type {boolean} */ mayFail) {
    swHost.mallocMayFail = mayFail;
  },
  sw_js_let_malloc_fail__deps: ['$swHost'],
  sw_js_syncs_at_once: swFsyncSleeps ? swSyncsAtOnce : function never() {},
  sw_js_syncs_at_once__deps: swFsyncSleeps ? ['$FS'] : [],
});
