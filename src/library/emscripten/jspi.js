// Pausing a job by JSPI: the engine suspends its calls on a promise. The first turn runs at once, but
// a promise resumes its code in a microtask. So every later turn is late: the queue ends its slice,
// and the job then uses what is left of that slice's time.
// biome-ignore-all lint/complexity/useLiteralKeys: quoted for Closure

/**
 * The job is about to be suspended.
 * @param {SwStack} stack
 * @param {number} event
 */
function swStop(stack, event) {
  stack.own.pointer = stackSave();
  stack.running = false;
  if (stack.leave) stack.leave();
  if (stack.late) swRunForStack(stack, () => swTell(stack, event));
}

/** @param {SwStack} stack */
function swPauseByJspi(stack) {
  const nextTurn = new Promise((resolve) => {
    stack.resume = () => resolve(undefined);
  });
  swStop(stack, SW_STACK_PAUSED);
  return nextTurn;
}

/** Takes the place of `Asyncify.handleAsync`. @type {SwSleep} */
function swSleepByJspi(start) {
  const stack = /** @type {SwStack} */ (swStacks.current);
  const sleep = Promise.resolve(start(() => {}));
  stack.asleep = true;
  swStop(stack, SW_STACK_SLEEPS);
  return new Promise((resolve, reject) => {
    /** @type {(settle: (value: unknown) => void) => (value: unknown) => void} */
    const inNextTurn = (settle) => (value) => {
      stack.resume = () => settle(value);
      swEndSleep(stack);
    };
    sleep.then(inNextTurn(resolve), inNextTurn(reject));
  });
}

/**
 * @param {SwStack} stack
 * @param {unknown} error
 */
function swJobThrew(stack, error) {
  stack.running = false;
  let reported = error;
  try {
    if (stack.leave) stack.leave();
  } catch (overflow) {
    reported = overflow;
  }
  swRunForStack(stack, () => {
    if (!stack.late && !swEndsProgram(reported)) swTell(stack, SW_STACK_RUNS);
    throw reported;
  });
}

/**
 * A job that has neither paused nor thrown was suspended behind our back, and would come back on
 * the wrong stack. The second microtask lets the report of a throw arrive first.
 * @param {SwStack} stack
 */
function swCheckStopped(stack) {
  queueMicrotask(() =>
    queueMicrotask(() => {
      if (!stack.running || swHasExited()) return;
      abort('slicewise: a job called an async import that does not use Asyncify.handleAsync');
    }),
  );
}

/** Returns what sw_stack_resume does. @param {SwStack} stack */
function swResumeByJspi(stack) {
  stack.running = true;
  if (stack.resume) {
    stack.late = true;
    // Two microtasks in a row, so that no other code finds C on the job's stack.
    queueMicrotask(() => {
      swRunForStack(stack, () => swTell(stack, SW_STACK_RUNS));
      if (!swHasExited()) swEnterStack(stack, swSleepByJspi);
    });
    stack.resume();
    swCheckStopped(stack);
    return false;
  }
  swEnterStack(stack, swSleepByJspi);
  const start = WebAssembly['promising'](wasmTable.get(stack.entry));
  start(stack.address).catch((error) => swJobThrew(stack, error));
  // The promise has taken the error that ended the program, and the C that called must not go on.
  if (swHasExited()) throw 'unwind';
  if (!stack.running) return !stack.asleep;
  // It threw, and its promise has yet to say what.
  if (stack.leave) stack.leave();
  swCheckStopped(stack);
  return false;
}

if (ASYNCIFY === 2) {
  mergeInto(LibraryManager.library, {
    $swStop: swStop,
    $swStop__deps: ['$stackSave', '$swRunForStack', '$swTell'],
    $swSleepByJspi: swSleepByJspi,
    $swSleepByJspi__deps: ['$swEndSleep', '$swStop'],
    $swJobThrew: swJobThrew,
    $swJobThrew__deps: ['$swEndsProgram', '$swRunForStack', '$swTell'],
    $swCheckStopped: swCheckStopped,
    $swCheckStopped__deps: ['$swHasExited'],
    $swPause: swPauseByJspi,
    $swPause__deps: ['$swStacks', '$swStop'],
    $swResume: swResumeByJspi,
    $swResume__deps: [
      '$swCheckStopped',
      '$swEnterStack',
      '$swJobThrew',
      '$swSleepByJspi',
      ...swIfKnown('$wasmTable'),
    ],
  });
}
