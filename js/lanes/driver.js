// Asks the C code for steps, and carries each one out.
import * as C from '#constants';
import { createRenderer } from './renderer.js';

/** @import { LanesHost, NodeRecord, RootRecord } from './records.js' */

/**
 * Hears of each step before its effects. `answer` is a decision's verdict, or whether to yield.
 * @typedef {(step: number, answer?: number | boolean) => void} StepObserver
 */

/**
 * @param {import('#lanes-engine').LanesCore} core
 * @param {LanesHost} host
 * @param {StepObserver} [observe]
 */
export function createDriver(core, { scheduler, queueMicrotask, currentEvent }, observe) {
  /** @type {(RootRecord | null)[]} */
  const roots = [null];
  /** @type {(NodeRecord | null)[]} */
  const nodes = [null];
  const current = {
    /** What gives updates their lane, if not the event. @type {'sync' | 'transition' | null} */
    scope: null,
    lastSerial: 0,
  };
  /** @type {{ root: RootRecord, error: unknown }[]} */
  const errors = [];
  const renderer = createRenderer((root, error) => errors.push({ root, error }), awaitData);
  let working = false;
  /** @type {unknown} */
  let lastEagerEvent;

  const stepRoot = () => /** @type {RootRecord} */ (roots[core.stepRoot()]);

  /** @type {<T>(scope: typeof current.scope, callback: () => T) => T} */
  function inScope(scope, callback) {
    const outer = current.scope;
    current.scope = scope;
    try {
      return callback();
    } finally {
      current.scope = outer;
    }
  }

  /** @type {(root: RootRecord, promise: Promise<unknown>) => void} */
  function awaitData(root, promise) {
    const lanes = core.renderLanes();
    const awaiting = root.awaited.get(promise) ?? new Set();
    if (awaiting.has(lanes)) return;
    root.awaited.set(promise, awaiting.add(lanes));

    function ping() {
      if (renderer.isRendering()) {
        scheduler.unstable_scheduleCallback(C.SW_PRIORITY_IMMEDIATE, ping);
      } else if (!root.freed) {
        core.ping(root.id, lanes);
        runErrands();
      }
    }
    promise.then(ping, ping);
  }

  /** @param {RootRecord} root */
  function taskFor(root) {
    /** @type {import('../queue/types.js').FrameCallbackType} */
    function performWorkOnRoot(overdue) {
      if (root.freed) return null;
      const continues = !core.beginTask(root.id, overdue) || runJob() === C.SW_WORK_CONTINUE;
      return continues ? performWorkOnRoot : null;
    }
    return performWorkOnRoot;
  }

  function processRootSchedule() {
    const event = currentEvent();
    const eager = event?.type === 'popstate' && event !== lastEagerEvent;
    if (core.beginPass(eager)) {
      lastEagerEvent = eager ? event : undefined;
      runJob();
    } else {
      // Older Safari runs microtasks in the middle of a commit that adds an iframe.
      scheduler.unstable_scheduleCallback(C.SW_PRIORITY_IMMEDIATE, processRootSchedule);
    }
  }

  /** @param {RootRecord} root */
  function decide(root) {
    const verdict = core.decide(root.id, scheduler.unstable_now());
    observe?.(C.SW_WORK_DECIDE, verdict);
    if (core.decisionCancels() && root.task) scheduler.unstable_cancelCallback(root.task);
    if (verdict !== C.SW_VERDICT_SCHEDULE) return;
    try {
      const priority = core.taskPriority(core.decisionLanes());
      root.task = scheduler.unstable_scheduleCallback(priority, taskFor(root));
    } catch (error) {
      core.scheduleFailed(root.id);
      errors.push({ root, error });
    }
  }

  function askYield() {
    const yields = scheduler.unstable_shouldYield();
    observe?.(C.SW_WORK_ASK_YIELD, yields);
    if (yields) core.pause();
  }

  /** @param {RootRecord} root */
  function commit(root) {
    inScope('sync', () => renderer.commit(root));
    // As part of the commit, so that a handler which causes its own error meets the limit on those.
    deliverErrors();
    scheduler.unstable_requestPaint();
  }

  /** @param {number} step */
  function carryOut(step) {
    if (step === C.SW_WORK_ASK_YIELD) return askYield();
    if (step === C.SW_WORK_DECIDE) return decide(stepRoot());
    observe?.(step);
    switch (step) {
      case C.SW_WORK_RENDER_NODE:
        return core.report(renderer.renderNode(/** @type {NodeRecord} */ (nodes[core.stepNode()])));
      case C.SW_WORK_QUEUE_MICROTASK:
        return queueMicrotask(processRootSchedule);
      case C.SW_WORK_START_RENDER:
        return renderer.start({ lanes: core.appliedLanes(), lastSerial: current.lastSerial });
      case C.SW_WORK_DISCARD:
        return renderer.discard();
      case C.SW_WORK_COMMIT:
        return commit(stepRoot());
    }
  }

  /** @param {unknown} error */
  function throwUncaught(error) {
    queueMicrotask(() => {
      throw error;
    });
  }

  /** Never called in a render, so that a handler is free to update or free its root. */
  function deliverErrors() {
    if (errors.length === 0) return;
    for (const { root, error } of errors.splice(0)) {
      const { onError = throwUncaught } = root;
      try {
        onError(error);
      } catch (handlerError) {
        throwUncaught(handlerError);
      }
    }
  }

  function runJob() {
    working = true;
    let step = core.next();
    while (step !== C.SW_WORK_DONE && step !== C.SW_WORK_CONTINUE) {
      carryOut(step);
      step = core.next();
    }
    working = false;
    deliverErrors();
    return step;
  }

  function runErrands() {
    for (let step = core.nextErrand(); step !== C.SW_WORK_DONE; step = core.nextErrand()) {
      carryOut(step);
    }
    if (!working) deliverErrors();
  }

  function flushSyncWork() {
    if (core.beginFlush()) runJob();
  }

  return { roots, nodes, current, renderer, inScope, runErrands, flushSyncWork };
}
