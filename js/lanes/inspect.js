// Lanes that tell what they do, for the page and the tests. The package's entry does not load this.
import * as C from '#constants';
import { connectLanes } from './connect.js';

/** @import { Root, WorkNode } from './types.js' */

/** @typedef {'rest' | 'sync' | 'keep' | 'schedule'} Verdict */

/**
 * A visit's node is null at the top of the tree.
 * @typedef {{ type: 'decision', root: Root, verdict: Verdict, lanes: number, cancels: boolean }
 *   | { type: 'render', root: Root, lanes: number, applied: number, sliced: boolean, resumed: boolean }
 *   | { type: 'visit', node: WorkNode<any> | null, action: 'render' | 'descend' | 'skip' }
 *   | { type: 'commit', root: Root, lanes: number }
 *   | { type: 'yield' | 'discard' | 'microtask' }} LanesEvent
 */

/** @type {Record<number, Verdict>} */
const VERDICTS = {
  [C.SW_VERDICT_REST]: 'rest',
  [C.SW_VERDICT_SYNC]: 'sync',
  [C.SW_VERDICT_KEEP]: 'keep',
  [C.SW_VERDICT_SCHEDULE]: 'schedule',
};

/**
 * @param {import('./records.js').LanesHost} host
 * @param {(event: LanesEvent) => void} listener
 */
export function inspectLanes(host, listener) {
  const { api, core, driver } = connectLanes(host, (step, answer) => {
    const event = describe(step, answer);
    if (event) listener(event);
  });

  /** @type {(action: 'render' | 'descend' | 'skip') => LanesEvent} */
  function visit(action) {
    return { type: 'visit', node: driver.nodes[core.stepNode()]?.handle ?? null, action };
  }

  /** @type {(step: number, answer?: number | boolean) => LanesEvent | null} */
  function describe(step, answer) {
    const root = /** @type {Root} */ (driver.roots[core.stepRoot()]?.handle);
    switch (step) {
      case C.SW_WORK_DECIDE:
        return {
          type: 'decision',
          root,
          verdict: VERDICTS[Number(answer) & C.SW_DECISION_VERDICT_MASK],
          lanes: core.decidedLanes(),
          cancels: Boolean(Number(answer) & C.SW_DECISION_CANCELS),
        };
      case C.SW_WORK_START_RENDER:
      case C.SW_WORK_RESUME_RENDER:
        return {
          type: 'render',
          root,
          lanes: core.renderLanes(),
          applied: core.appliedLanes(),
          sliced: Boolean(core.renderIsSliced()),
          resumed: step === C.SW_WORK_RESUME_RENDER,
        };
      case C.SW_WORK_RENDER_NODE:
        return visit('render');
      case C.SW_WORK_DESCENDED:
        return visit('descend');
      case C.SW_WORK_SKIPPED:
        return visit('skip');
      case C.SW_WORK_COMMIT:
        return { type: 'commit', root, lanes: core.renderLanes() };
      case C.SW_WORK_ASK_YIELD:
        return answer ? { type: 'yield' } : null;
      case C.SW_WORK_DISCARD:
        return { type: 'discard' };
      default:
        return { type: 'microtask' };
    }
  }

  /** @param {Root} handle A root that is not freed. */
  function stateOf(handle) {
    const id = driver.roots.findIndex((root) => root?.handle === handle);
    return {
      pending: core.pendingLanes(id),
      expired: core.expiredLanes(id),
      childLanes: core.childLanes(core.top(id)),
      slotLane: core.slotLane(id),
      slotIsFull: Boolean(core.slotIsFull(id)),
    };
  }

  /** @param {WorkNode<any>} handle A node that has just been updated. */
  function latestLane(handle) {
    return driver.nodes.find((node) => node?.handle === handle)?.updates?.at(-1)?.lane ?? 0;
  }

  return { ...api, stateOf, latestLane };
}
