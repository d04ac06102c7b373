// Calling C, and what happens when it throws, traps, exits or sleeps.

/**
 * Calls a C function, unless the program has ended.
 * @param {string} signature
 * @param {number} pointer
 * @param {number[]} args
 */
function swCallC(signature, pointer, args) {
  if (swHasExited()) return 0;
  try {
    return dynCall(signature, pointer, args);
  } catch (error) {
    // Under JSPI, the engine may refuse a sleep before swRefuseSleep is called.
    if (swIsSuspendError(error)) swRefuseSleep();
    throw error;
  }
}

/** @param {unknown} error */
function swIsSuspendError(error) {
  return error instanceof Error && error.name === 'SuspendError';
}

/**
 * Whether an error stopped C at an arbitrary instruction, so that its memory is half updated. That
 * is a trap, or the end of the engine's own stack, for which engines have no common type.
 * @param {unknown} error
 */
function swIsTrap(error) {
  if (error instanceof WebAssembly.RuntimeError) return true;
  return (
    error instanceof Error && /^(Maximum call stack size|too much recursion)/.test(error.message)
  );
}

/**
 * Ends the program if the error calls for that. Returns whether the program has ended.
 * @param {unknown} error
 */
function swEndsProgram(error) {
  if (error instanceof ExitStatus) swHost.exited = true;
  if (!swHasExited() && swIsTrap(error)) {
    try {
      abort(error);
    } catch (_aborted) {
      // The trap is reported in its place, since its stack shows the cause.
    }
  }
  return swHasExited();
}

/**
 * An exception skips the code that frees C's stack frames, so they are freed here.
 * @param {() => number} run
 * @param {() => number} recover
 * @returns {number}
 */
function swRecovering(run, recover) {
  const stack = swHasExited() ? 0 : stackSave();
  try {
    return run();
  } catch (error) {
    if (swEndsProgram(error)) throw error;
    if (error !== 'unwind') stackRestore(stack);
    const outer = swHost.thrown;
    const thrown = { error };
    swHost.thrown = thrown;
    try {
      swRecovering(recover, recover);
      if (swHost.thrown === thrown) throw error;
      return 0;
    } finally {
      swHost.thrown = outer;
    }
  }
}

/**
 * Runs C from the event loop. Returns what `run` does, or 0 if it did not return.
 * @param {() => number} run
 * @param {number} scheduler
 * @param {number} recover A C function.
 */
function swRun(run, scheduler, recover) {
  const wasInC = swSetInC(true);
  const outerSleep = swSetSleep(swRefuseSleep);
  let result = 0;
  try {
    result = swRecovering(run, () => swCallC('vi', recover, [scheduler]));
  } catch (error) {
    // Emscripten throws 'unwind' to return to the event loop: that is no error.
    if (!(error instanceof ExitStatus) && error !== 'unwind') throw error;
  } finally {
    swSetSleep(outerSleep);
    if (swHasExited()) Object.keys(swHost.waits).map(Number).forEach(swCancelWait);
    swSetInC(wasInC);
  }
  // After a callback, Emscripten exits the runtime if nothing keeps it alive.
  if (!swHasExited() && !wasInC) callUserCallback(() => {});
  return result;
}

/** Makes an error an uncaught one. @param {unknown} error */
function swThrowLater(error) {
  // A runtime that exited first would take Node's process with it.
  const wait = swAddWait({ cancel() {} });
  queueMicrotask(() => {
    swRemoveWait(wait);
    throw error;
  });
}

// Whatever sleeps in Emscripten, such as emscripten_sleep and EM_ASYNC_JS, does so through one
// function. That function would unwind the scheduler along with the task, so it is replaced while a
// task runs. Each of these three sets it, and returns the one before.
/** @type {(sleep: any) => SwSleep | null} */
const swSetSleep = [
  function withoutSleep() {
    return null;
  },
  function forAsyncify(/** @type {SwSleep} */ sleep) {
    const before = Asyncify.handleSleep;
    Asyncify.handleSleep = sleep;
    return before;
  },
  function forJspi(/** @type {SwSleep} */ sleep) {
    const before = Asyncify.handleAsync;
    Asyncify.handleAsync = sleep;
    return before;
  },
][ASYNCIFY];

/** The `SwSleep` for where nothing may sleep. @returns {never} */
function swRefuseSleep() {
  throw new Error(
    'A plain task or a cleanup cannot sleep. Start the work with sw_spawn, whose jobs can',
  );
}

/** @param {number} message */
function sw_js_report(message) {
  swThrowLater(new Error(UTF8ToString(message)));
}
