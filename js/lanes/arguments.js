// Checks of what users pass in. The C code is given only what has come through here.
import * as C from '#constants';
import { checkOptional, FUNCTION, wrongArgument } from '../shared/arguments.js';

/** @import { Kind } from '../shared/arguments.js' */

const UPDATE_LANES = [C.SW_LANE_SYNC, C.SW_LANE_CONTINUOUS, C.SW_LANE_DEFAULT, C.SW_LANE_IDLE];

/** @type {Kind} */
export const UPDATE_LANE = {
  expected:
    'SyncLane, InputContinuousLane, DefaultLane or IdleLane (for a transition, use startTransition)',
  accepts: (value) => UPDATE_LANES.includes(value),
};

/** An async one would commit its promise, not its result. @param {any} render */
export function checkRender(render) {
  checkOptional('add', 'render', render, FUNCTION);
  if (render?.[Symbol.toStringTag]?.startsWith('Async')) {
    throw new TypeError('add: render cannot be async; to wait for data, call suspendOn');
  }
}

/** @type {(caller: string, name: string, value: number) => number} */
export function checkedLanes(caller, name, value) {
  if (Number.isInteger(value) && value >= 0 && value < 2 ** C.SW_LANE_COUNT) return value;
  throw wrongArgument(caller, name, 'a set of lanes (an integer from 0 to 2^31 - 1)', value);
}

/** @param {unknown} timing */
export function checkedTiming(timing = 'react-19') {
  if (timing === 'react-19') return C.SW_TIMING_REACT_19;
  if (timing === 'react-18') return C.SW_TIMING_REACT_18;
  throw wrongArgument('createRoot', 'timing', '"react-19" or "react-18"', timing);
}
