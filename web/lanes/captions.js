// One or two sentences for each frame, and the C that was at work in it.

import interruptsSource from 'c:interrupts@candidate == SW_LANE_DEFAULT@return false';
import sliceSource from 'c:may_slice@return !force_sync';
import nextLanes from 'c:sw_lanes_next';
import commitSource from 'c:sw_render_commit@sw_lane_state_commit@root->slot =';
import updateSource from 'c:sw_roots_update@sw_lane_state_update';
import restSource from 'c:sw_schedule_decide@lanes == 0@SW_VERDICT_REST';
import scheduleSource from 'c:sw_schedule_decide@number_task@SW_VERDICT_SCHEDULE';
import keepSource from 'c:sw_schedule_decide@root->slot.lane@SW_VERDICT_KEEP';
import syncSource from 'c:sw_schedule_decide@sw_schedule_is_sync@SW_VERDICT_SYNC';
import markSource from 'c:sw_tree_mark@node->lanes |=@node->child_lanes |=';
import visitSource from 'c:sw_walk_visit@!walk->rendered@first_in_row';
import { SW_LANE_DEFAULT, SW_LANES_TRANSITION } from '#constants';
import { priorityName } from '../shared/Priority.jsx';
import { nameLanes } from './lane-names.js';

/** @import { Frame, Moment } from './frames.js' */

const SOURCES = {
  start: [updateSource],
  update: [updateSource, markSource],
  rest: [restSource, nextLanes],
  sync: [syncSource, nextLanes],
  keep: [keepSource, nextLanes],
  schedule: [scheduleSource, nextLanes],
  render: [sliceSource, nextLanes],
  walk: [visitSource],
  commit: [commitSource],
};

/** Whether a decision leaves the more urgent Default lane behind a transition. @param {Frame} frame */
const defaultWaits = ({ moment, pending }) =>
  moment.type === 'decision' &&
  Boolean(pending & SW_LANE_DEFAULT && moment.lanes & SW_LANES_TRANSITION);

const DEFAULT_WAITS_SOURCES = [interruptsSource, nextLanes];

/** @param {Frame} frame */
export function sourcesFor(frame) {
  const { moment } = frame;
  if (defaultWaits(frame)) return DEFAULT_WAITS_SOURCES;
  return SOURCES[moment.type === 'decision' ? moment.verdict : moment.type];
}

const OCCASIONS = {
  update: 'Still inside that update, the root decides.',
  microtask: 'In a microtask, the root decides.',
  commit: 'As the commit ends, the root decides.',
  task: 'Before the task returns, the root decides again.',
};

const list = new Intl.ListFormat('en-GB');

/** @type {(frame: Frame, moment: Moment & { type: 'decision' }) => string} */
function outcome(frame, { verdict, lanes, cancelled, continues }) {
  const { slot, tasks } = frame;
  if (verdict === 'rest') return 'Nothing is pending, so the slot stays empty.';
  const next = `Next is ${nameLanes(lanes)}`;
  if (verdict === 'sync') {
    return `${next}, which needs no task${cancelled ? `, so the root cancels task ${cancelled}` : ''}.`;
  }
  if (verdict === 'keep') {
    const fate = continues ? 'returns a continuation' : 'stays';
    if (defaultWaits(frame)) {
      return `Default (${SW_LANE_DEFAULT}) is more urgent, but it waits, since only input may interrupt a half-done transition. So task ${slot.task} ${fate}.`;
    }
    const which = lanes === slot.lane ? '' : 'which includes ';
    return `${next}, ${which}the lane in the slot, so task ${slot.task} ${fate}.`;
  }
  const created = `task ${slot.task} at ${priorityName(tasks[tasks.length - 1].priority)} priority`;
  return `${next}, so the root ${cancelled ? `cancels task ${cancelled} and ` : ''}schedules ${created}.`;
}

/** @type {(frame: Frame, moment: Moment & { type: 'update' }) => string} */
function updateCaption({ time }, { cause: { at, handler }, node, inTransition, lane }) {
  const update = `${handler.subject} ${inTransition ? 'starts a transition on' : 'updates'} ${node}.`;
  if (time > at && node === handler.updates[0].node) {
    return `${update} Its event came at ${at} ms, but had to wait until ${time} ms, because nothing interrupts running code. The lane is ${nameLanes(lane)}.`;
  }
  return `${update} The update’s lane, ${nameLanes(lane)}, is marked on ${node}, on the fibers above it and on the root.`;
}

/** @type {(frame: Frame, moment: Moment & { type: 'render' }) => string} */
function renderCaption({ tasks, rendering }, { sliced, applied, updates, discards }) {
  const task = tasks.find(({ status }) => status === 'running');
  const partners = applied & ~rendering;
  return [
    `${task ? `Task ${task.id}` : 'A microtask'} starts to render ${nameLanes(rendering)},`,
    sliced ? 'in slices.' : 'without yielding.',
    discards && 'The unfinished render is thrown away.',
    updates > 1 &&
      `This one render takes ${updates} updates${partners ? ', since transitions of one fiber go together' : ''}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** @param {Frame} frame */
export function describeWalk({ visits }) {
  /** @param {string} action */
  const those = (action) =>
    list.format(Object.keys(visits).filter((name) => visits[name] === action));
  return `The walk follows childLanes down to ${those('paused') || those('render')}, and skips ${those('skip')}.`;
}

/** @type {(frame: Frame, moment: Moment & { type: 'walk' }) => string} */
function walkCaption(frame, { resumed, yields }) {
  const walk = resumed
    ? 'The same task goes on where it stopped, without a walk from the top.'
    : describeWalk(frame);
  return `${walk} ${yields ? 'Then the slice is over, and the render yields.' : 'The render is complete.'}`;
}

/** @type {(frame: Frame, setUp: string) => string} */
export function caption(frame, setUp) {
  const { moment, pending } = frame;
  switch (moment.type) {
    case 'update':
      return updateCaption(frame, moment);
    case 'decision':
      return `${OCCASIONS[moment.occasion]} ${outcome(frame, moment)}`;
    case 'render':
      return renderCaption(frame, moment);
    case 'walk':
      return walkCaption(frame, moment);
    case 'commit':
      return `The commit clears the rendered lanes and empties the slot. ${pending ? `That leaves ${nameLanes(pending)} pending, with no task.` : 'No lane is left.'}`;
    default:
      return setUp;
  }
}
