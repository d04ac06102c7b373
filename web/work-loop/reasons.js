// For each event: the question of the loop that it answers, the C behind it, and why, in words.
import beginSliceSource from 'c:sw_core_begin_slice';
import endSliceSource from 'c:sw_core_end_slice';
import delaysSource from 'c:sw_core_next/1';
import continuationSource from 'c:sw_core_next/2';
import firstSource from 'c:sw_core_next/3';
import yieldSource from 'c:sw_core_next/4';
import runSource from 'c:sw_core_next/5';
import promoteSource from 'c:sw_core_promote';
import requestSource from 'c:sw_core_request';
import scheduleSource from 'c:sw_core_schedule';
import { SW_DEFAULT_SLICE_MS } from '#constants';

/** @import { Event, Step } from './perform.js' */

/** In the order of the numbered comments of `sw_core_next`. */
export const QUESTIONS = [
  { question: 'Can a delayed task start?', ifYes: 'yes: move it' },
  { question: 'Did the last task continue?', ifYes: 'yes: stop' },
  { question: 'Is the task queue empty?', ifYes: 'yes: stop' },
  { question: 'Time up or paint wanted, and the first task not overdue?', ifYes: 'yes: stop' },
  { question: 'Then take the first task', ifYes: 'run it' },
];

/** @param {Step} step */
const used = ({ decidedAt, sliceStart }) => decidedAt - (sliceStart ?? decidedAt);

/** @param {Step} step */
function running({ job, time, decidedAt, recording }) {
  const ran = `“${job?.name}” runs for ${time - decidedAt} ms`;
  if (recording.runs.at(-1)?.outcome === 'continues') return `${ran} and returns a continuation`;
  return job?.twist === 'paints' ? `${ran} and requests a paint` : ran;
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
    why: ({ job }) => `The start of “${job?.name}” has come, so it moves to the task queue.`,
  },
  continuation: {
    question: 2,
    source: [continuationSource],
    why: () =>
      'A continuation always ends the slice. The task is back in its old place, with the same id and deadline.',
  },
  'none ready': {
    question: 3,
    source: [firstSource],
    why: () => 'The task queue is empty, so the slice ends.',
  },
  'time up': {
    question: 4,
    source: [yieldSource],
    why: (step) =>
      `${used(step)} ms have passed and the next task can wait, so the slice ends and asks for another.`,
  },
  paint: {
    question: 4,
    source: [yieldSource],
    why: (step) => `A paint was requested, so the slice ends after only ${used(step)} ms.`,
  },
  run: {
    question: 5,
    source: [yieldSource, runSource],
    why: (step) =>
      `With ${used(step)} of ${SW_DEFAULT_SLICE_MS} ms used there is time left, so ${running(step)}.`,
  },
  'run overdue': {
    question: 5,
    source: [yieldSource, runSource],
    why: (step) =>
      `The first task is overdue, so the slice’s time does not count: ${running(step)}.`,
  },
  threw: {
    source: [endSliceSource],
    why: ({ job }) =>
      `“${job?.name}” throws. The slice ends and the browser gets the error. That task is gone, but the next slice is still requested.`,
  },
  'timer set': {
    source: [requestSource],
    why: () => 'Only a delayed task is left, so one browser timer is set for its start.',
  },
  'timer fired': {
    source: [promoteSource],
    why: ({ job }) => `The timer fires, and “${job?.name}” moves to the task queue.`,
  },
  rest: {
    source: [requestSource],
    why: () => 'Both queues are empty. The scheduler asks for nothing more.',
  },
};

/** @param {Step} step */
export function reasonFor(step) {
  const dropped = step.dropped.map(({ name }) => `“${name}” has no callback, and is thrown away. `);
  return dropped.join('') + REASONS[step.event].why(step);
}
