// Pausing a job by Asyncify: its calls return one by one and save their locals, and later they are
// made again with those locals. This drives Asyncify's exports itself, because Emscripten's own code
// allows one paused stack, and unwinds to the event loop. A job unwinds only to swResumeByAsyncify.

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
    let over = false;
    start((result) => {
      over = true;
      stack.sleepResult = result || 0;
      if (stack.asleep) swEndSleep(stack);
    });
    if (over) return stack.sleepResult;
    stack.asleep = true;
  }
  swPause(stack);
  return stack.sleepResult;
}

/** Returns what sw_stack_resume does. @param {SwStack} stack */
function swResumeByAsyncify(stack) {
  const room = stack.own.base;
  swEnterStack(stack, swSleepByAsyncify);
  try {
    stack.rewinding = stack.started;
    stack.started = true;
    if (stack.rewinding) _asyncify_start_rewind(room);
    dynCall('vi', stack.entry, [stack.address]);
    if (HEAPU32[room >>> 2] > room + stack.size) swStackOverflowed(stack);
    _asyncify_stop_unwind();
  } finally {
    if (stack.leave) stack.leave();
  }
  return !stack.asleep;
}

if (ASYNCIFY === 1) {
  mergeInto(LibraryManager.library, {
    $swSleepByAsyncify: swSleepByAsyncify,
    $swSleepByAsyncify__deps: ['$swEndSleep', '$swPause'],
    $swPause: swPauseByAsyncify,
    $swPause__deps: swIfKnown('$stackSave'),
    $swResume: swResumeByAsyncify,
    $swResume__deps: ['$dynCall', '$swEnterStack', '$swSleepByAsyncify'],
  });
}
