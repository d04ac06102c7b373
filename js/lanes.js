// `slicewise/lanes`: React's lanes and roots, on the page's one queue.
import * as C from '#constants';
import { connectLanes } from './lanes/connect.js';
import { queue } from './queue/page.js';

/** @typedef {import('./lanes/types.js').LaneSets} LaneSets */
/** @typedef {import('./lanes/types.js').Root} Root */
/** @typedef {import('./lanes/types.js').RootOptions} RootOptions */
/**
 * @template State
 * @typedef {import('./lanes/types.js').WorkNode<State>} WorkNode
 */
/**
 * @template State
 * @template [Output=State]
 * @typedef {import('./lanes/types.js').NodeOptions<State, Output>} NodeOptions
 */

export const NoLanes = 0;
export const SyncHydrationLane = C.SW_LANE_SYNC_HYDRATION;
export const SyncLane = C.SW_LANE_SYNC;
export const InputContinuousHydrationLane = C.SW_LANE_CONTINUOUS_HYDRATION;
export const InputContinuousLane = C.SW_LANE_CONTINUOUS;
export const DefaultHydrationLane = C.SW_LANE_DEFAULT_HYDRATION;
export const DefaultLane = C.SW_LANE_DEFAULT;
export const GestureLane = C.SW_LANE_GESTURE;
export const TransitionHydrationLane = C.SW_LANE_TRANSITION_HYDRATION;
export const TransitionUpdateLanes = C.SW_LANES_TRANSITION_UPDATE;
export const TransitionDeferredLanes = C.SW_LANES_TRANSITION_DEFERRED;
export const TransitionLanes = C.SW_LANES_TRANSITION;
export const RetryLanes = C.SW_LANES_RETRY;
export const SelectiveHydrationLane = C.SW_LANE_SELECTIVE_HYDRATION;
export const IdleHydrationLane = C.SW_LANE_IDLE_HYDRATION;
export const IdleLane = C.SW_LANE_IDLE;
export const OffscreenLane = C.SW_LANE_OFFSCREEN;
export const DeferredLane = C.SW_LANE_DEFERRED;

export const { createRoot, flushSync, getNextLanes, startTransition, suspendOn } = connectLanes({
  scheduler: queue.api,
  queueMicrotask,
  currentEvent: () => globalThis.window?.event,
}).api;
