// Makes the functions of `slicewise/lanes` on a given scheduler, with an instance of the C code.
import * as C from '#constants';
import { instantiate } from '#lanes-engine';
import { check, checkKeys, checkOptional, FUNCTION, OBJECT } from '../shared/arguments.js';
import { checkedLanes, checkedTiming } from './arguments.js';
import { createDriver } from './driver.js';
import { createForest } from './forest.js';
import { RootHandle } from './handles.js';
import { requireStack, requireStackAgain } from './stack.js';

/**
 * @param {import('./records.js').LanesHost} host
 * @param {import('./driver.js').StepObserver} [observe]
 */
export function connectLanes(host, observe) {
  const core = instantiate().exports;
  core.init(observe !== undefined);
  const driver = createDriver(core, host, observe);
  const forest = createForest(core, host, driver);

  /**
   * Makes an empty tree with its own lanes and at most one task. It lives until it is freed.
   * @param {import('./types.js').RootOptions} [options]
   * @returns {import('./types.js').Root}
   */
  function createRoot(options = {}) {
    check('createRoot', 'options', options, OBJECT);
    checkKeys('createRoot', 'options', options, ['onCommit', 'onError', 'timing']);
    const { onCommit, onError, timing } = options;
    checkOptional('createRoot', 'onCommit', onCommit, FUNCTION);
    checkOptional('createRoot', 'onError', onError, FUNCTION);
    return new RootHandle(forest, forest.createRoot(checkedTiming(timing), { onCommit, onError }));
  }

  /**
   * Calls `scope` now. The updates it makes render in slices, and give way to urgent ones.
   * @param {() => void} scope
   */
  function startTransition(scope) {
    check('startTransition', 'the argument', scope, FUNCTION);
    driver.inScope(C.SW_SCOPE_TRANSITION, scope);
  }

  /**
   * Calls `scope` now, and commits its updates and all other sync work before returning.
   * Inside a commit, they follow that commit instead.
   * @template [T=void]
   * @param {() => T} [scope]
   * @returns {T}
   */
  function flushSync(scope) {
    checkOptional('flushSync', 'the argument', scope, FUNCTION);
    forest.refuseInRender('flushSync');
    requireStack();
    try {
      return /** @type {T} */ (scope && driver.inScope(C.SW_SCOPE_SYNC, scope));
    } finally {
      driver.flushSyncWork();
    }
  }

  /**
   * The lanes that a root in this state renders next, or 0.
   * @param {import('./types.js').LaneSets} sets
   * @param {number} [renderingLanes] Those of its unfinished render.
   */
  function getNextLanes(sets, renderingLanes = 0) {
    check('getNextLanes', 'the first argument', sets, OBJECT);
    const { pendingLanes, suspendedLanes = 0, pingedLanes = 0, warmLanes = 0 } = sets;
    requireStackAgain(getNextLanes);
    return core.nextLanes(
      checkedLanes('getNextLanes', 'pendingLanes', pendingLanes),
      checkedLanes('getNextLanes', 'suspendedLanes', suspendedLanes),
      checkedLanes('getNextLanes', 'pingedLanes', pingedLanes),
      checkedLanes('getNextLanes', 'warmLanes', warmLanes),
      checkedLanes('getNextLanes', 'renderingLanes', renderingLanes),
    );
  }

  const { suspendOn } = driver.renderer;
  return { api: { createRoot, startTransition, flushSync, getNextLanes, suspendOn }, core, driver };
}
