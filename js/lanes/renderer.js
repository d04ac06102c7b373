// Calls the users' render and commit functions, and keeps what a render has produced so far.
import * as C from '#constants';
import { wrongArgument } from '../shared/arguments.js';
import { isThenable } from '../shared/thenable.js';
import { resumeAttempt } from './attempts.js';
import { isTracked, track } from './promises.js';
import { commitUpdates, foldUpdates } from './updates.js';

/** @import { NodeRecord, RootRecord } from './records.js' */

/**
 * @typedef {object} Draft
 * @property {NodeRecord} node
 * @property {import('./updates.js').Folded} folded
 * @property {Generator | null} steps The rest of its render, if that is a generator.
 * @property {unknown} output What its render returned or, if it failed, threw.
 * @property {boolean} failed
 * @property {number} reads How many promises it has asked for.
 * @property {import('./promises.js').Tracked | null} awaits
 */

const FRESH_PROMISE_LIMIT = 100;
const SUSPENSION = 'This render is suspended until a promise settles. Let this error pass.';

/**
 * @param {any} value
 * @returns {value is Generator}
 */
function isGenerator(value) {
  return value?.[Symbol.toStringTag] === 'Generator';
}

/**
 * `checkRender` cannot tell that a plain function will return what an async one gave it.
 * @param {Draft} draft A finished one.
 */
function refuseAsyncOutput({ output, folded }) {
  if (output === folded.state) return;
  const isAsyncGenerator = /** @type {any} */ (output)?.[Symbol.toStringTag] === 'AsyncGenerator';
  if (!isThenable(output) && !isAsyncGenerator) return;
  // Nobody else will see this promise, and one error for the mistake is enough.
  if (output instanceof Promise) output.catch(() => {});
  const found = isAsyncGenerator ? 'an async generator' : 'a promise';
  throw new TypeError(
    `render cannot be async, but returned ${found}; to wait for data, call suspendOn`,
  );
}

/**
 * @param {object} driver
 * @param {import('./errors.js').Errors} driver.errors
 * @param {(root: RootRecord, promise: Promise<unknown>) => void} driver.awaitData
 * @param {() => void} driver.onRejection Called when an error was reported outside the work loop.
 */
export function createRenderer({ errors, awaitData, onRejection }) {
  let batch = { lanes: 0, lastSerial: 0 };
  /** @type {Draft[]} */
  let finished = [];
  /** @type {Draft | null} */
  let unfinished = null;
  /** @type {ReturnType<typeof resumeAttempt> | null} */
  let attempt = null;
  let inRender = false;
  /** @type {WeakMap<NodeRecord, { update: unknown, reads: number, count: number }>} */
  const stalls = new WeakMap();

  /** @type {(node: NodeRecord) => import('./errors.js').Origin} */
  const originOf = ({ root, retries }) => ({ onError: root.onError, retries });

  /**
   * A render that makes its own promise would get no further each time, for ever.
   * @param {Draft} draft
   */
  function countFreshPromise({ node, reads }) {
    const update = node.updates?.at(-1);
    const last = stalls.get(node);
    const count = last && last.update === update && last.reads >= reads ? last.count + 1 : 1;
    // Only a commit clears the count, since the commit waits until every such node has failed.
    if (count > FRESH_PROMISE_LIMIT) {
      throw new Error(
        'suspendOn: each render makes a new promise. Keep it in the state or a cache',
      );
    }
    stalls.set(node, { update, reads, count });
  }

  /**
   * Inside a render: returns the promise's value or throws its reason. Until there is one, it ends
   * the render, which is tried again when the promise settles. Pass the same promise each time.
   * @template T
   * @param {PromiseLike<T>} promise
   * @returns {T}
   */
  function suspendOn(promise) {
    if (!inRender || !unfinished) throw new Error('suspendOn: only a render can suspend');
    if (!isThenable(promise)) {
      throw wrongArgument('suspendOn', 'the argument', 'a promise', promise);
    }
    unfinished.reads++;
    if (!isTracked(promise)) countFreshPromise(unfinished);
    const tracked = track(promise);
    if (tracked.status === 'fulfilled') return /** @type {T} */ (tracked.result);
    if (tracked.status === 'rejected') throw tracked.result;
    awaitData(unfinished.node.root, tracked.promise);
    unfinished.awaits = tracked;
    throw new Error(SUSPENSION);
  }

  /** @type {(node: NodeRecord) => Draft} */
  function beginDraft(node) {
    const folded = foldUpdates(node, batch, (error) => errors.report(originOf(node), error));
    const output = folded.state;
    return { node, folded, steps: null, output, failed: false, reads: 0, awaits: null };
  }

  /** @param {Draft} draft */
  function advance(draft) {
    const { render } = draft.node;
    if (render && !draft.steps) {
      draft.output = render(draft.folded.state);
      if (isGenerator(draft.output)) draft.steps = draft.output;
    }
    if (draft.steps) {
      const { done, value } = draft.steps.next();
      draft.output = value;
      if (done) draft.steps = null;
    }
    if (!draft.steps) refuseAsyncOutput(draft);
  }

  /** Lets a generator run its `finally` blocks. */
  function dropUnfinished() {
    const draft = unfinished;
    unfinished = null;
    inRender = true;
    try {
      draft?.steps?.return(undefined);
    } catch (error) {
      if (draft) errors.report(originOf(draft.node), error);
    }
    inRender = false;
  }

  /**
   * Renders a node, or up to its next `yield`.
   * @param {NodeRecord} node
   * @returns {number} The outcome.
   */
  function renderNode(node) {
    const known = unfinished ? undefined : attempt?.knownOutcome(node);
    if (known !== undefined) return known;

    inRender = true;
    unfinished ??= beginDraft(node);
    const draft = unfinished;
    try {
      advance(draft);
    } catch (error) {
      draft.failed = true;
      draft.output = error;
    }
    inRender = false;

    // The thrown error does not show a suspension, since the render may have caught it.
    if (draft.awaits) {
      attempt?.noteSuspended(node, draft.awaits);
      dropUnfinished();
      return C.SW_NODE_SUSPENDED;
    }
    if (draft.steps && !draft.failed) return C.SW_NODE_UNFINISHED;
    finished.push(draft);
    unfinished = null;
    return C.SW_NODE_DONE;
  }

  function discard() {
    attempt?.noteFinished(finished);
    attempt = null;
    finished = [];
    dropUnfinished();
  }

  /** @type {(root: RootRecord, lanes: number, updates: import('./updates.js').Batch) => void} */
  function start(root, lanes, updates) {
    discard();
    attempt = resumeAttempt(root, lanes);
    batch = updates;
  }

  /** @type {(origin: import('./errors.js').Origin, result: PromiseLike<unknown>) => void} */
  function reportRejection(origin, result) {
    Promise.resolve(result).catch((error) => {
      errors.report(origin, error);
      onRejection();
    });
  }

  /** @type {<T>(origin: import('./errors.js').Origin, callback: ((value: T) => unknown) | undefined, value: T) => void} */
  function call(origin, callback, value) {
    try {
      const result = callback?.(value);
      if (isThenable(result)) reportRejection(origin, result);
    } catch (error) {
      errors.report(origin, error);
    }
  }

  /** @param {RootRecord} root */
  function commit(root) {
    const drafts = finished;
    finished = [];
    attempt = null;
    root.attempts = null;
    const rootOrigin = { onError: root.onError, retries: root.retries };
    // All states first, so that no callback sees half of a commit.
    for (const { node, folded } of drafts) {
      commitUpdates(node, batch, folded);
      stalls.delete(node);
    }
    for (const { node, output, failed } of drafts) {
      // Reported only now: a render may be tried many times, and fail in each.
      if (failed) errors.report(originOf(node), output);
      else if (!node.removed) call(originOf(node), node.commit, output);
    }
    if (!root.freed) call(rootOrigin, root.onCommit, batch.lanes);
  }

  return { start, renderNode, discard, commit, suspendOn, isRendering: () => inRender };
}
