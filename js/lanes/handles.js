// The roots and nodes that users hold. They check arguments, and keep the records out of reach.
import { check, checkKeys, checkOptional, FUNCTION, OBJECT } from '../shared/arguments.js';
import { checkRender, UPDATE_LANE } from './arguments.js';

/** @import { Forest } from './forest.js' */
/** @import { NodeRecord, RootRecord } from './records.js' */
/** @import { NodeOptions, WorkNode } from './types.js' */

/** @type {(name: string, root: RootRecord) => void} */
function checkRoot(name, root) {
  if (root.freed) throw new Error(`${name}: the root has been freed`);
}

/** @type {(name: string, node: NodeRecord) => void} */
function checkNode(name, node) {
  checkRoot(name, node.root);
  if (node.removed) throw new Error(`${name}: the node has been removed`);
}

/**
 * @param {Forest} forest
 * @param {RootRecord} root
 * @param {number} parent
 * @param {NodeOptions<any, any>} options
 * @returns {WorkNode<any>}
 */
function add(forest, root, parent, options = {}) {
  check('add', 'options', options, OBJECT);
  checkKeys('add', 'options', options, ['state', 'render', 'commit']);
  const { state, render, commit } = options;
  checkRender(render);
  checkOptional('add', 'commit', commit, FUNCTION);
  return new NodeHandle(forest, forest.addNode(root, parent, { state, render, commit }));
}

export class RootHandle {
  #forest;
  #root;

  /**
   * @param {Forest} forest
   * @param {RootRecord} root
   */
  constructor(forest, root) {
    this.#forest = forest;
    this.#root = root;
    root.handle = this;
  }

  get pendingLanes() {
    return this.#root.freed ? 0 : this.#forest.core.pendingLanes(this.#root.id);
  }

  /** @param {NodeOptions<any, any>} [options] */
  add(options) {
    checkRoot('add', this.#root);
    return add(this.#forest, this.#root, this.#forest.core.top(this.#root.id), options);
  }

  free() {
    if (!this.#root.freed) this.#forest.freeRoot(this.#root);
  }
}

class NodeHandle {
  #forest;
  #node;

  /**
   * @param {Forest} forest
   * @param {NodeRecord} node
   */
  constructor(forest, node) {
    this.#forest = forest;
    this.#node = node;
    node.handle = this;
  }

  get state() {
    return this.#node.state;
  }

  get lanes() {
    return this.#node.removed ? 0 : this.#forest.core.nodeLanes(this.#node.id);
  }

  get childLanes() {
    return this.#node.removed ? 0 : this.#forest.core.childLanes(this.#node.id);
  }

  /** @param {NodeOptions<any, any>} [options] */
  add(options) {
    checkNode('add', this.#node);
    return add(this.#forest, this.#node.root, this.#node.id, options);
  }

  /**
   * @param {unknown} next
   * @param {number} [lane]
   */
  update(next, lane) {
    checkNode('update', this.#node);
    checkOptional('update', 'lane', lane, UPDATE_LANE);
    this.#forest.update(this.#node, next, lane);
  }

  remove() {
    if (!this.#node.removed) this.#forest.removeNode(this.#node);
  }
}
