// The stacks of jobs in linear memory, whichever way the calls on them are paused.
// stacks.c shows their layout, and asyncify.js and jspi.js pause the calls.

const swStacks = {
  /** By the address of their `sw_stack`. @type {Record<number, SwStack>} */
  all: {},
  /** @type {SwStack | null} */
  current: null,
  GUARD_BYTE: 0xa5,
};

/**
 * @param {number} address
 * @param {number} limit
 * @param {number} size
 * @param {number} guard
 * @param {number} entry
 * @param {number} onEvent
 * @param {number} setLimits
 * @param {number} scheduler
 * @param {number} recover
 * @param {number} currentTask
 */
function sw_js_stack_open(
  address,
  limit,
  size,
  guard,
  entry,
  onEvent,
  setLimits,
  scheduler,
  recover,
  currentTask,
) {
  const end = limit >>> 0;
  HEAPU8.fill(swStacks.GUARD_BYTE, end - guard, end);
  swStacks.all[address] = {
    address,
    size,
    guard,
    entry,
    onEvent,
    setLimits,
    scheduler,
    recover,
    currentTask,
    own: { base: end + size, limit: end, pointer: end + size },
    outer: { base: 0, limit: 0, pointer: 0 },
    exceptions: { caught: [], uncaught: 0, last: 0 },
    leave: null,
    started: false,
    asleep: false,
    unwinding: false,
    rewinding: false,
    outerCalls: 0,
    dynCalls: 0,
    endSleep: null,
    stop: null,
  };
}

/** @param {SwStack} stack */
function swStackOverflowed(stack) {
  abort(`slicewise: a job overflowed its stack of ${stack.size} bytes; raise its stack_size`);
}

/** Called after each turn. @param {SwStack} stack */
function swCheckGuard(stack) {
  if (swHasExited()) return;
  const guard = HEAPU8.subarray(stack.own.limit - stack.guard, stack.own.limit);
  for (let i = 0; i < guard.length; i++) {
    if (guard[i] !== swStacks.GUARD_BYTE) swStackOverflowed(stack);
  }
}

/** Does for -fexceptions what thread_state.h does for other builds. @param {SwStack} stack */
function swSwapJsExceptions(stack) {
  const next = stack.exceptions;
  stack.exceptions = {
    caught: exceptionCaught,
    uncaught: uncaughtExceptionCount,
    last: exceptionLast,
  };
  exceptionCaught = next.caught;
  uncaughtExceptionCount = next.uncaught;
  exceptionLast = next.last;
}

/**
 * Points C's stack at a region, and tells Emscripten's own checks, which exist only in some builds.
 * @param {SwStack} stack
 * @param {SwRegion} region
 */
function swUseRegion(stack, region) {
  dynCall('vii', stack.setLimits, [region.base, region.limit]);
  if (typeof ___set_stack_limits !== 'undefined') ___set_stack_limits(region.base, region.limit);
  stackRestore(region.pointer);
}

/**
 * From here until `stack.leave()`, C runs on the stack.
 * @param {SwStack} stack
 * @param {SwSleep} sleep What happens if the job sleeps.
 */
function swEnterStack(stack, sleep) {
  const outerStack = swStacks.current;
  const outerSleep = swSetSleep(sleep);
  const wasInC = swSetInC(true);
  stack.outer.pointer = stackSave();
  swUseRegion(stack, stack.own);
  if (typeof writeStackCookie !== 'undefined') writeStackCookie();
  swSwapExceptions(stack);
  swStacks.current = stack;

  stack.leave = () => {
    stack.leave = null;
    swStacks.current = outerStack;
    swSetSleep(outerSleep);
    swSetInC(wasInC);
    swSwapExceptions(stack);
    if (!swHasExited()) swUseRegion(stack, stack.outer);
  };
}

/**
 * Runs C for a job that is detached from its queue. No caller is there to take an error.
 * @param {SwStack} stack
 * @param {() => number} run
 */
function swRunForStack(stack, run) {
  try {
    swRun(run, stack.scheduler, stack.recover);
  } catch (error) {
    swThrowLater(error);
  }
}

/**
 * @param {SwStack} stack
 * @param {number} event
 */
function swSendStackEvent(stack, event) {
  return swCallC('vii', stack.onEvent, [stack.address, event]);
}

/**
 * A cleanup runs on the stack of the job that caused it, as by `sw_cancel`, but is no part of that job.
 * @param {SwStack} stack
 */
function swRefuseSleepInCleanup(stack) {
  if (!dynCall('ii', stack.currentTask, [stack.scheduler])) swRefuseSleep();
}

/** A job whose sleep is over does not go on at once, but in its next turn. @param {SwStack} stack */
function swEndSleep(stack) {
  swRunForStack(stack, () => {
    swSendStackEvent(stack, SW_STACK_RUNS);
    return swSendStackEvent(stack, SW_STACK_PAUSED);
  });
}

/**
 * @param {number} address
 * @param {number} outerBase
 * @param {number} outerLimit
 */
function sw_js_stack_resume(address, outerBase, outerLimit) {
  const stack = swStacks.all[address];
  stack.outer.base = outerBase;
  stack.outer.limit = outerLimit;
  return swResume(stack);
}

/** @param {number} address */
function sw_js_stack_can_pause(address) {
  return swCanPause(swStacks.all[address]);
}

/** @param {number} address */
function __asyncjs__sw_stack_pause(address) {
  return swPause(swStacks.all[address]);
}

/** @param {number} address */
function sw_js_stack_end(address) {
  swStacks.all[address].stop = { event: SW_STACK_PAUSED, resume: null };
}

/** @param {number} address */
function sw_js_stack_close(address) {
  delete swStacks.all[address];
}

/** @param {number} address */
function sw_js_stack_overflowed(address) {
  swStackOverflowed(swStacks.all[address]);
}

function sw_js_stack_switching() {
  return swSwitching;
}

// Chosen while linking. Without Asyncify or JSPI, no stack is ever opened.
const swSwitching = ASYNCIFY;
/** @type {(stack: SwStack) => unknown} */
const swResume = [swDoNothing, swResumeByAsyncify, swResumeByJspi][ASYNCIFY];
/** @type {(stack: SwStack) => unknown} */
const swCanPause = [swDoNothing, swCanPauseByAsyncify, swCanPauseByJspi][ASYNCIFY];
/** @type {(stack: SwStack) => unknown} */
const swPause = [swDoNothing, swPauseByAsyncify, swPauseByJspi][ASYNCIFY];
/** @type {(stack: SwStack) => void} */
const swSwapExceptions =
  '$exceptionCaught' in LibraryManager.library ? swSwapJsExceptions : swDoNothing;

function swDoNothing() {}
