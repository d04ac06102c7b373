// Pausing a job by JSPI: the engine suspends its calls on a promise. The first turn runs at once, but
// a promise resumes its code in a microtask. So every later turn is detached from the queue, which
// ends its slice. The job then uses what is left of that slice's time.
//
// A job that wants to stop only notes that in `stack.stop`, because the engine may yet refuse to
// suspend it. Its turn ends when control has come back here. A job's last turn ends with a return,
// since V8 never frees a stack that stays suspended.

/** @param {SwStack} stack */
function swPauseByJspi(stack) {
  stack.own.pointer = stackSave();
  return new Promise((resolve) => {
    stack.stop = { event: SW_STACK_PAUSED, resume: () => resolve(undefined) };
  });
}

/** Takes the place of `Asyncify.handleAsync`. @param {() => unknown} start */
function swSleepByJspi(start) {
  const stack = /** @type {SwStack} */ (swStacks.current);
  swRefuseSleepInCleanup(stack);
  const sleep = Promise.resolve(start());
  /** @type {SwStop} */
  const stop = { event: SW_STACK_SLEEPS, resume: null };
  stack.own.pointer = stackSave();
  stack.stop = stop;
  return new Promise((resolve, reject) => {
    /** @type {(settle: (value: unknown) => void) => (value: unknown) => void} */
    const inNextTurn = (settle) => (value) => {
      stop.resume = () => settle(value);
      if (stack.stop === stop) swEndSleep(stack);
    };
    sleep.then(inNextTurn(resolve), inNextTurn(reject));
  });
}

/**
 * Ends a job whose turn ended with a throw, which its promise reports a microtask later.
 * @param {SwStack} stack
 * @param {unknown} error
 */
function swJobThrew(stack, error) {
  stack.stop = { event: SW_STACK_SLEEPS, resume: null };
  swRunForStack(stack, () => {
    if (!swEndsProgram(error)) swSendStackEvent(stack, SW_STACK_RUNS);
    if (!swIsSuspendError(error)) throw error;
    throw new Error(
      'A job cannot pause below a call from JavaScript. If it uses setjmp, compile and link with ' +
        '-sSUPPORT_LONGJMP=wasm; if it uses C++ exceptions, with -fwasm-exceptions',
    );
  });
}

/** The event that ends the turn, once C has left the stack. @param {SwStack} stack */
function swEventAfterTurn(stack) {
  swCheckGuard(stack);
  if (stack.stop) return stack.stop.event;
  // Either it threw, which is reported before the second microtask; or it was suspended by an
  // import that bypasses swSleepByJspi, and would resume on the wrong stack.
  queueMicrotask(() =>
    queueMicrotask(() => {
      if (stack.stop || swHasExited()) return;
      abort('slicewise: a job called an async import that does not use Asyncify.handleAsync');
    }),
  );
  return SW_STACK_SLEEPS;
}

/** Returns what sw_stack_resume does. @param {SwStack} stack */
function swResumeByJspi(stack) {
  const resume = stack.stop ? stack.stop.resume : null;
  stack.stop = null;
  if (resume) {
    // Three microtasks in a row, so that no other code finds C on the job's stack.
    queueMicrotask(() => {
      swRunForStack(stack, () => swSendStackEvent(stack, SW_STACK_RUNS));
      if (!swHasExited()) swEnterStack(stack, swSleepByJspi);
    });
    resume();
    queueMicrotask(() => {
      if (stack.leave) stack.leave();
      swRunForStack(stack, () => swSendStackEvent(stack, swEventAfterTurn(stack)));
    });
    return SW_STACK_RUNS;
  }
  swEnterStack(stack, swSleepByJspi);
  const start = WebAssembly['promising'](wasmTable.get(stack.entry));
  start(stack.address).catch((error) => swJobThrew(stack, error));
  if (stack.leave) stack.leave();
  // The promise has taken the error that ended the program, and the C that called must not go on.
  if (swHasExited()) throw 'unwind';
  return swEventAfterTurn(stack);
}

/** JSPI cannot be asked beforehand: it throws if a pause is impossible. */
function swCanPauseByJspi() {
  return true;
}
