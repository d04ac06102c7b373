// Changes to roots and nodes, each made in the C code and in the glue's records together.
import * as C from '#constants';
import { kindOfEvent } from './events.js';
import { requireStack, requireStackAgain } from './stack.js';

/** @import { LanesHost, NodeRecord, RootRecord } from './records.js' */

/** @typedef {ReturnType<typeof createForest>} Forest */

/** @param {string} name */
function noRoom(name) {
  return new RangeError(`${name}: out of memory, or past the limit of ${C.SW_POOL_LIMIT} nodes`);
}

/** @param {string} name */
function endlessCommits(name) {
  const limit = C.SW_NESTED_COMMIT_LIMIT;
  return new RangeError(`${name}: more than ${limit} commits in a row have each caused another`);
}

/**
 * @param {import('#lanes-engine').LanesCore} core
 * @param {LanesHost} host
 * @param {ReturnType<typeof import('./driver.js').createDriver>} driver
 */
export function createForest(core, { scheduler, currentEvent }, driver) {
  const { roots, nodes, current, errors, waits, renderer, runFollowUps } = driver;

  /** @param {string} name */
  function refuseInRender(name) {
    if (renderer.isRendering()) {
      throw new Error(`${name}: not allowed in a render, which may be repeated. Use a commit`);
    }
  }

  function chooseLane() {
    const priority = scheduler.unstable_getCurrentPriorityLevel();
    return core.chooseLane(current.scope, kindOfEvent(currentEvent()?.type), priority);
  }

  /**
   * Gives a node work in the C code, unless that would continue an endless chain of commits.
   * @param {RootRecord} root
   * @param {number} id
   * @param {number} lane
   */
  function markUpdate(root, id, lane) {
    const retries = errors.retries();
    if (retries > C.SW_NESTED_COMMIT_LIMIT || !core.update(root.id, id, lane)) return false;
    root.retries = retries;
    root.attempts = null;
    return true;
  }

  /**
   * @param {number} timing
   * @param {Pick<RootRecord, 'onCommit' | 'onError'>} callbacks
   */
  function createRoot(timing, callbacks) {
    requireStackAgain(createRoot);
    const id = core.createRoot(timing);
    if (id === 0) throw noRoom('createRoot');
    /** @type {RootRecord} */
    const root = {
      id,
      handle: null,
      freed: false,
      task: null,
      retries: 0,
      waitsIn: new Set(),
      attempts: null,
      ...callbacks,
    };
    roots[id] = root;
    nodes[core.top(id)] = null;
    return root;
  }

  /**
   * @param {RootRecord} root
   * @param {number} parent
   * @param {Pick<NodeRecord, 'state' | 'render' | 'commit'>} options
   */
  function addNode(root, parent, { state, render, commit }) {
    refuseInRender('add');
    const lane = chooseLane();
    requireStackAgain(addNode, root.id, lane);
    const id = core.addNode(parent);
    if (id === 0) throw noRoom('add');
    if (!markUpdate(root, id, lane)) {
      core.removeNode(root.id, id);
      runFollowUps();
      throw endlessCommits('add');
    }
    /** @type {NodeRecord} */
    const node = {
      id,
      handle: null,
      root,
      removed: false,
      state,
      base: state,
      updates: null,
      seen: 0,
      leftOut: 0,
      retries: root.retries,
      render,
      commit,
    };
    nodes[id] = node;
    runFollowUps();
    return node;
  }

  /** @type {(node: NodeRecord, next: unknown, lane?: number) => void} */
  function update(node, next, lane) {
    refuseInRender('update');
    lane ??= chooseLane();
    requireStackAgain(update, node.root.id, lane);
    if (!markUpdate(node.root, node.id, lane)) throw endlessCommits('update');
    node.retries = node.root.retries;
    node.updates ??= [];
    node.updates.push({ next, lane, serial: ++current.lastSerial });
    runFollowUps();
  }

  /** @param {number} top */
  function forgetSubtree(top) {
    for (let id = top; id !== 0; id = core.nextNode(id, top)) {
      const node = nodes[id];
      if (!node) continue; // the top of a tree has no record
      node.removed = true;
      node.updates = null;
      nodes[id] = null;
    }
  }

  /** @param {NodeRecord} node */
  function removeNode(node) {
    refuseInRender('remove');
    requireStackAgain(removeNode, node.root.id);
    forgetSubtree(node.id);
    node.root.attempts = null;
    core.removeNode(node.root.id, node.id);
    runFollowUps();
  }

  /** @param {RootRecord} root */
  function freeRoot(root) {
    refuseInRender('free');
    requireStack();
    if (core.slotIsFull(root.id) && root.task) scheduler.unstable_cancelCallback(root.task);
    forgetSubtree(core.top(root.id));
    waits.forget(root);
    root.attempts = null;
    root.freed = true;
    roots[root.id] = null;
    core.freeRoot(root.id);
    runFollowUps();
  }

  return { core, refuseInRender, createRoot, addNode, update, removeNode, freeRoot };
}
