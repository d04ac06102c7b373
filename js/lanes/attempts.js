// A suspended render is tried again each time one of its promises settles. With a promise for each
// of n nodes, that would take n² calls of `render`. So such a retry is partial: it calls only the
// nodes that may ask for more data. Once none does, a last render calls them all, and commits.
import * as C from '#constants';

/** @import { Tracked } from './promises.js' */
/** @import { NodeRecord, RootRecord } from './records.js' */

/**
 * What the suspended renders of some lanes have found since the root last changed.
 * @typedef {object} Attempt
 * @property {Set<NodeRecord>} everSuspended
 * @property {Map<NodeRecord, Tracked>} waiting
 * @property {Set<NodeRecord>} finished
 */

/** Until more nodes than this have suspended, a retry calls every node, as React's does. */
const FEW_NODES = 16;

/**
 * Follows one render, and knows which nodes it need not call.
 * @param {RootRecord} root
 * @param {number} lanes
 */
export function resumeAttempt(root, lanes) {
  // Kept here, so that what this render finds is forgotten too if the root changes meanwhile.
  root.attempts ??= new Map();
  const { attempts } = root;
  let attempt = attempts.get(lanes);
  const partial = attempt?.waiting.size && attempt.everSuspended.size > FEW_NODES ? attempt : null;
  if (!partial) {
    attempt?.waiting.clear();
    attempt?.finished.clear();
  }

  return {
    /** @param {NodeRecord} node */
    knownOutcome(node) {
      if (partial?.waiting.get(node)?.status === 'pending') return C.SW_NODE_SUSPENDED;
      partial?.waiting.delete(node);
      return partial?.finished.has(node) ? C.SW_NODE_LEFT_OUT : undefined;
    },

    /** @type {(node: NodeRecord, promise: Tracked) => void} */
    noteSuspended(node, promise) {
      attempt ??= { everSuspended: new Set(), waiting: new Map(), finished: new Set() };
      attempts.set(lanes, attempt);
      attempt.everSuspended.add(node);
      attempt.waiting.set(node, promise);
    },

    /** @param {{ node: NodeRecord }[]} drafts */
    noteFinished(drafts) {
      if (attempt) for (const { node } of drafts) attempt.finished.add(node);
    },
  };
}
