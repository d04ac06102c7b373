// For each event: the question of the loop that it answers, the C behind it, and why, in words.
import beginSliceSource from 'c:sw_core_begin_slice@paint_requested = false@slice_start = now';
import endSliceSource from 'c:sw_core_end_slice';
import delaysSource from 'c:sw_core_next/1@SW_STEP_BECAME_READY';
import continuationSource from 'c:sw_core_next/2@SW_STEP_CONTINUATION';
import firstSource from 'c:sw_core_next/3@SW_STEP_NONE_READY';
import overdueSource from 'c:sw_core_next/4@bool overdue';
import yieldSource from 'c:sw_core_next/4@SW_STEP_TIME_UP';
import runSource from 'c:sw_core_next/5@SW_STEP_RUN_OVERDUE';
import promoteSource from 'c:sw_core_promote@make_ready';
import sliceRequestSource from 'c:sw_core_request@SW_REQUEST_SLICE';
import timerRequestSource from 'c:sw_core_request@timer_request';
import scheduleSource from 'c:sw_core_schedule_as';
import shouldYieldSource from 'c:sw_core_should_yield';
import dropSource from 'c:sw_queues_first_ready@sw_ready_pop@drop_cancelled';
import { SW_DEFAULT_SLICE_MS } from '#constants';

/** @import { Event, Step } from './perform.js' */

/** In the order of the numbered comments of `sw_core_next`. */
export const QUESTIONS = [
  { question: 'Can a delayed task start?', ifYes: 'yes: move it' },
  { question: 'Did the last task return a continuation?', ifYes: 'yes: stop' },
  { question: 'Is the task queue empty?', ifYes: 'yes: stop' },
  {
    question: 'Is the time up or a paint requested, and can the first task wait?',
    ifYes: 'yes: stop',
  },
  { question: 'Then take the first task', ifYes: 'run it' },
];

/** The same time as the meter shows. @param {Step} step */
const used = ({ time, sliceStart }) =>
  `${time - (sliceStart ?? time)} of its ${SW_DEFAULT_SLICE_MS} ms`;

/** @param {Step} step */
function running(step) {
  const { plan, recording } = step;
  const continues = recording.runs.at(-1)?.outcome === 'continues';
  const ending =
    (continues && ' and returns a continuation') ||
    (plan?.twist === 'paints' && ' and requests a paint') ||
    '';
  return `“${plan?.name}” runs${ending}. The slice has now used ${used(step)}.`;
}

/**
 * @type {Record<Event, {
 *   question?: number,
 *   source: import('../shared/CSource.jsx').Excerpt[],
 *   why: (step: Step) => string,
 * }>}
 */
export const REASONS = {
  scheduled: { source: [scheduleSource], why: () => 'The scheduler asks the browser for a slice.' },
  slice: {
    source: [beginSliceSource],
    why: () => 'A message arrives. The slice notes the time, and clears any paint request.',
  },
  'became ready': {
    question: 1,
    source: [delaysSource, promoteSource],
    why: ({ plan }) =>
      `The start of “${plan?.name}” has come, so that task moves to the task queue.`,
  },
  continuation: {
    question: 2,
    source: [continuationSource],
    why: () =>
      'A continuation always ends the slice. The task is back in its old place, with the same id and deadline.',
  },
  dropped: {
    source: [dropSource],
    why: ({ plan }) =>
      `While it looks for the first task, the loop finds that “${plan?.name}” has no callback, and throws that task away.`,
  },
  'none ready': {
    question: 3,
    source: [firstSource],
    why: () => 'The task queue is empty, so the slice ends.',
  },
  'time up': {
    question: 4,
    source: [yieldSource, shouldYieldSource],
    why: (step) =>
      `The slice has used ${used(step)}, and the next task is not overdue. So the slice ends, and the scheduler asks for another.`,
  },
  paint: {
    question: 4,
    source: [yieldSource, shouldYieldSource],
    why: (step) => `A paint was requested, so the slice ends after only ${used(step)}.`,
  },
  run: {
    question: 5,
    source: [runSource],
    why: (step) => `There was time left, so ${running(step)}`,
  },
  'run overdue': {
    question: 5,
    source: [overdueSource, runSource],
    why: (step) => `An overdue task does not wait for the next slice, so ${running(step)}`,
  },
  threw: {
    source: [sliceRequestSource, endSliceSource],
    why: ({ plan }) =>
      `“${plan?.name}” throws, and is gone. The slice ends and the browser gets the error, but first the scheduler requests the next slice.`,
  },
  'timer set': {
    source: [timerRequestSource],
    why: () => 'Only a delayed task is left, so one browser timer is set for its start.',
  },
  'timer fired': {
    source: [promoteSource],
    why: ({ plan }) => `The timer fires, and “${plan?.name}” moves to the task queue.`,
  },
  rest: {
    source: [timerRequestSource],
    why: () => 'Both queues are empty. The scheduler asks for nothing more.',
  },
};
