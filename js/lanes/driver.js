// Asks the C code for steps, and carries each one out.
import * as C from '#constants';
import { createErrors } from './errors.js';
import { createRenderer } from './renderer.js';
import { forgetLatestChange } from './stack.js';
import { createWaits } from './waits.js';

/** @import { LanesHost, NodeRecord, RootRecord } from './records.js' */

/**
 * Hears of each step before its effects. `answer` is a decision, or whether to yield.
 * @typedef {(step: number, answer?: number | boolean) => void} StepObserver
 */

/**
 * As in React, a promise pings a root even after the render that asked for it has been replaced.
 * A root with no work left keeps no more such waits than this, since they may never settle.
 */
const STALE_WAITS = 64;

/**
 * @param {import('#lanes-engine').LanesCore} core
 * @param {LanesHost} host
 * @param {StepObserver} [observe]
 */
export function createDriver(core, host, observe) {
  const { scheduler, queueMicrotask, currentEvent } = host;
  /** @type {(RootRecord | null)[]} */
  const roots = [null];
  /** @type {(NodeRecord | null)[]} */
  const nodes = [null];
  const current = {
    scope: /** @type {number} */ (C.SW_SCOPE_NONE),
    lastSerial: 0,
  };
  const errors = createErrors(host);
  const waits = createWaits(ping);
  const renderer = createRenderer({
    errors,
    awaitData: (root, promise) => waits.add(root, core.renderLanes(), promise),
    onRejection: deliverUnlessWorking,
  });
  let working = false;
  /** @type {unknown} */
  let lastEagerEvent;

  const stepRoot = () => /** @type {RootRecord} */ (roots[core.stepRoot()]);

  /** @type {<T>(scope: number, callback: () => T) => T} */
  function inScope(scope, callback) {
    const outer = current.scope;
    current.scope = scope;
    try {
      return callback();
    } finally {
      current.scope = outer;
    }
  }

  /** @type {(root: RootRecord, lanes: number) => void} */
  function ping(root, lanes) {
    if (renderer.isRendering()) {
      scheduler.unstable_scheduleCallback(C.SW_PRIORITY_IMMEDIATE, () => ping(root, lanes));
    } else if (!root.freed) {
      core.ping(root.id, lanes);
      runFollowUps();
    }
  }

  /** @param {RootRecord} root */
  function taskFor(root) {
    /** @type {import('../queue/types.js').FrameCallbackType} */
    function performWorkOnRoot(overdue) {
      if (root.freed) return null;
      forgetLatestChange();
      const continues = !core.beginTask(root.id, overdue) || runWorkLoop() === C.SW_WORK_CONTINUE;
      return continues ? performWorkOnRoot : null;
    }
    return performWorkOnRoot;
  }

  function processRootSchedule() {
    forgetLatestChange();
    const event = currentEvent();
    const eager = event?.type === 'popstate' && event !== lastEagerEvent;
    if (core.beginPass(eager)) {
      lastEagerEvent = eager ? event : undefined;
      runWorkLoop();
    } else {
      // Older Safari runs microtasks in the middle of a commit that adds an iframe.
      scheduler.unstable_scheduleCallback(C.SW_PRIORITY_IMMEDIATE, processRootSchedule);
    }
  }

  /** @type {StepObserver} */
  function notifyObserver(step, answer) {
    try {
      observe?.(step, answer);
    } catch (error) {
      errors.throwUncaught(error);
    }
  }

  function decide() {
    const decision = core.decide(scheduler.unstable_now());
    notifyObserver(C.SW_WORK_DECIDE, decision);
    const root = /** @type {RootRecord} */ (roots[decision >> C.SW_DECISION_ROOT_SHIFT]);
    if (decision & C.SW_DECISION_CANCELS && root.task) scheduler.unstable_cancelCallback(root.task);
    if ((decision & C.SW_DECISION_VERDICT_MASK) !== C.SW_VERDICT_SCHEDULE) return;
    const priority = (decision >> C.SW_DECISION_PRIORITY_SHIFT) & C.SW_DECISION_PRIORITY_MASK;
    root.task = scheduler.unstable_scheduleCallback(priority, taskFor(root));
  }

  function askYield() {
    const yields = scheduler.unstable_shouldYield();
    notifyObserver(C.SW_WORK_ASK_YIELD, yields);
    if (yields) core.pause();
  }

  function startRender() {
    const batch = { lanes: core.appliedLanes(), lastSerial: current.lastSerial };
    renderer.start(stepRoot(), core.renderLanes(), batch);
  }

  /** @param {RootRecord} root */
  function commit(root) {
    if (root.waitsIn.size > STALE_WAITS && core.pendingLanes(root.id) === 0) waits.forget(root);
    inScope(C.SW_SCOPE_SYNC, () => renderer.commit(root));
    errors.deliver();
    scheduler.unstable_requestPaint();
  }

  /** @param {number} step */
  function carryOut(step) {
    if (step === C.SW_WORK_ASK_YIELD) return askYield();
    if (step === C.SW_WORK_DECIDE) return decide();
    notifyObserver(step);
    switch (step) {
      case C.SW_WORK_RENDER_NODE:
        return core.report(renderer.renderNode(/** @type {NodeRecord} */ (nodes[core.stepNode()])));
      case C.SW_WORK_QUEUE_MICROTASK:
        return queueMicrotask(processRootSchedule);
      case C.SW_WORK_START_RENDER:
        return startRender();
      case C.SW_WORK_DISCARD:
        return renderer.discard();
      case C.SW_WORK_COMMIT:
        return commit(stepRoot());
    }
  }

  /**
   * A run that stopped half way would block every later one, so a step that throws does not end it.
   * Users' callbacks are caught earlier: what arrives here comes from the host.
   * @param {number} step
   */
  function carryOutSafely(step) {
    try {
      carryOut(step);
    } catch (error) {
      if (step === C.SW_WORK_RENDER_NODE) renderer.discard();
      core.stepFailed(step);
      // The microtask serves all roots.
      const root = step === C.SW_WORK_QUEUE_MICROTASK ? null : roots[core.stepRoot()];
      errors.report(root ?? { onError: undefined, retries: 0 }, error);
    }
  }

  function deliverUnlessWorking() {
    if (!working) errors.deliver();
  }

  function runWorkLoop() {
    working = true;
    let step = core.next();
    while (step !== C.SW_WORK_DONE && step !== C.SW_WORK_CONTINUE) {
      carryOutSafely(step);
      step = core.next();
    }
    working = false;
    errors.deliver();
    return step;
  }

  function runFollowUps() {
    for (let step = core.nextFollowUp(); step !== C.SW_WORK_DONE; step = core.nextFollowUp()) {
      carryOutSafely(step);
    }
    deliverUnlessWorking();
  }

  function flushSyncWork() {
    if (core.beginFlush()) runWorkLoop();
  }

  return { roots, nodes, current, errors, waits, renderer, inScope, runFollowUps, flushSyncWork };
}
