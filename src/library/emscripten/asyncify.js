// Pausing a job by Asyncify: its calls return one by one and save their locals, and later they are
// made again with those locals. This drives Asyncify's exports itself, because Emscripten's own code
// allows one paused stack, and unwinds to the event loop. A job unwinds only to swResumeByAsyncify.

/** Whether C may call C through Emscripten's wrappers for `setjmp` and exceptions. */
const swHasWrappers = DEFAULT_LIBRARY_FUNCS_TO_INCLUDE.some((name) => /longjmp|_catch/.test(name));

/**
 * False if the job called JavaScript that called C: JavaScript cannot be unwound. The wrappers can
 * be, and they call neither `dynCall` nor an export named `_...`.
 * @param {SwStack} stack
 */
function swCanPauseByAsyncify(stack) {
  // In each count, the first call is the one that runs the job.
  const calls = Asyncify.exportCallStack.slice(stack.outerCalls + 1);
  if (calls.length === 0) return true;
  if (!swHasWrappers || stack.dynCalls > 1) return false;
  // An optimised build shortens the names of the calls, and a checked build wraps the functions.
  const byName = typeof wasmExports !== 'undefined' ? wasmExports : Module['asm'];
  const exported = Object.keys(Module).filter((key) => key[0] === '_');
  return !calls.some((name) =>
    exported.some((key) => key === `_${name}` || (byName[name] && Module[key] === byName[name])),
  );
}

/** @param {SwStack} stack */
function swCheckCanPause(stack) {
  if (!swCanPause(stack))
    throw new Error('A job cannot wait or sleep below a call from JavaScript');
}

/**
 * Pauses the job. When the job is resumed, the same call is made again and ends the rewinding.
 * @param {SwStack} stack
 */
function swPauseByAsyncify(stack) {
  if (stack.rewinding) {
    stack.rewinding = false;
    _asyncify_stop_rewind();
    return;
  }
  swCheckCanPause(stack);
  stack.unwinding = true;
  stack.own.pointer = stackSave();
  // The room for the locals starts with its next free address and its end.
  const room = stack.own.base;
  HEAPU32[room >>> 2] = room + 8;
  HEAPU32[(room + 4) >>> 2] = room + stack.size;
  _asyncify_start_unwind(room);
}

/** Takes the place of `Asyncify.handleSleep`. @type {SwSleep} */
function swSleepByAsyncify(start) {
  const stack = /** @type {SwStack} */ (swStacks.current);
  if (!stack.rewinding) {
    swRefuseSleepInCleanup(stack);
    swCheckCanPause(stack);
    /** @param {() => unknown} endSleep */
    const wake = (endSleep) => {
      stack.endSleep = endSleep;
      if (!stack.asleep) return;
      stack.asleep = false;
      swEndSleep(stack);
    };
    stack.endSleep = null;
    start(
      (result = 0) => wake(() => result),
      (error) =>
        wake(() => {
          throw error;
        }),
    );
    stack.asleep = !stack.endSleep;
  }
  if (stack.asleep || stack.rewinding) swPause(stack);
  return stack.endSleep ? stack.endSleep() : 0;
}

/** Returns what sw_stack_resume does. @param {SwStack} stack */
function swResumeByAsyncify(stack) {
  const room = stack.own.base;
  swEnterStack(stack, swSleepByAsyncify);
  try {
    stack.rewinding = stack.started;
    stack.started = true;
    stack.unwinding = false;
    stack.outerCalls = Asyncify.exportCallStack.length;
    if (stack.rewinding) _asyncify_start_rewind(room);
    dynCall('vi', stack.entry, [stack.address]);
    if (stack.unwinding) {
      if (HEAPU32[room >>> 2] > room + stack.size) swStackOverflowed(stack);
      _asyncify_stop_unwind();
    }
  } finally {
    if (stack.leave) stack.leave();
    swCheckGuard(stack);
  }
  return stack.asleep ? SW_STACK_SLEEPS : SW_STACK_PAUSED;
}
