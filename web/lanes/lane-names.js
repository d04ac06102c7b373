import * as C from '#constants';

/** Each lane is drawn in the colour of its task. Sync has none. */
const KINDS = [
  { lanes: C.SW_LANE_SYNC, name: 'Sync', priority: undefined },
  { lanes: C.SW_LANE_CONTINUOUS, name: 'InputContinuous', priority: C.SW_PRIORITY_USER_BLOCKING },
  { lanes: C.SW_LANE_DEFAULT, name: 'Default', priority: C.SW_PRIORITY_NORMAL },
  { lanes: C.SW_LANES_TRANSITION, name: 'Transition', priority: C.SW_PRIORITY_NORMAL },
];

/** All 31, the most urgent first. */
export const LANES = Array.from({ length: C.SW_LANE_COUNT }, (_, bit) => {
  const kind = KINDS.find(({ lanes }) => lanes & (1 << bit));
  return { value: 1 << bit, name: kind?.name, priority: kind?.priority };
});

/** @param {number} set */
export const lanesIn = (set) => LANES.filter(({ value }) => set & value);

/** "Sync (2) and Default (32)" @param {number} set */
export const nameLanes = (set) =>
  new Intl.ListFormat('en-GB').format(lanesIn(set).map(({ name, value }) => `${name} (${value})`));
