// Checks of what users pass in. The C code is given only what has come through here.
import * as C from '#constants';
import { describe } from '../shared/arguments.js';

const UPDATE_LANES = [C.SW_LANE_SYNC, C.SW_LANE_CONTINUOUS, C.SW_LANE_DEFAULT, C.SW_LANE_IDLE];

/**
 * Lanes word this differently from the other entries, and programs may match on the words.
 * @param {string} name
 * @param {string} expected
 * @param {unknown} value
 */
export function wrongArgument(name, expected, value) {
  const found = typeof value === 'function' ? 'of type function' : describe(value);
  return new TypeError(`${name} must be ${expected}, but is ${found}`);
}

/** @type {(name: string, value: unknown) => void} */
export function checkFunction(name, value) {
  if (typeof value !== 'function') throw wrongArgument(name, 'a function', value);
}

/** @type {(name: string, value: unknown) => void} */
export function checkOptionalFunction(name, value) {
  if (value !== undefined) checkFunction(name, value);
}

/** @type {(name: string, value: unknown) => void} */
export function checkObject(name, value) {
  if (typeof value !== 'object' || value === null) throw wrongArgument(name, 'an object', value);
}

/** An async one would commit its promise, not its result. @param {any} render */
export function checkRender(render) {
  checkOptionalFunction('add: render', render);
  if (render?.[Symbol.toStringTag]?.startsWith('Async')) {
    throw new TypeError('add: render cannot be async; to wait for data, call suspendOn');
  }
}

/** @type {(name: string, value: number) => number} */
export function checkedLanes(name, value) {
  if (Number.isInteger(value) && value >= 0 && value < 2 ** C.SW_LANE_COUNT) return value;
  throw wrongArgument(name, 'a set of lanes (an integer from 0 to 2^31 - 1)', value);
}

/** @param {number | undefined} lane */
export function checkUpdateLane(lane) {
  if (lane === undefined || UPDATE_LANES.includes(lane)) return;
  const expected = 'SyncLane, InputContinuousLane, DefaultLane or IdleLane';
  throw wrongArgument('update: lane', `${expected} (for a transition, use startTransition)`, lane);
}

/** @param {unknown} timing */
export function checkedTiming(timing = 'react-19') {
  if (timing === 'react-19') return C.SW_TIMING_REACT_19;
  if (timing === 'react-18') return C.SW_TIMING_REACT_18;
  throw wrongArgument('createRoot: timing', '"react-19" or "react-18"', timing);
}
