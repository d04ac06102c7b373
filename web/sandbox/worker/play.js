// Runs the playground's program to its end, one host task after another.
import { startTrace } from 'slicewise/trace';
import { queue } from '../../../js/queue/page.js';
import { formatNumber } from '../../shared/format.js';
import {
  MAX_BARS,
  MAX_HOST_TASKS,
  MAX_STEPPING_SECONDS,
  MAX_STEPS,
  MAX_WAITING,
} from '../limits.js';
import { host, microtasksDone, now, realNow, rejectionsReported } from './host.js';

/** @import { History, Problem, Report } from '../types.js' */

const STEPS_BETWEEN_CHECKS = 2000;

const LOOP_ADVICE =
  'Or does this loop never end? Nothing can interrupt running code: on a real page, an endless loop freezes the tab. Only work(ms) moves this clock, so a loop that waits for the time to pass never ends either.';
const TOO_MANY_TURNS = `The code was stopped after ${formatNumber(MAX_HOST_TASKS)} slices, timers and messages, which is too much work for the playground. Try less work, or look for a task that always continues, or for a timer that is never cleared.`;
const NEVER_SETTLED =
  'No task or timer is left, but the code still awaits a promise that nothing on this clock will settle.';

/** The limit that the code has reached, if any. @param {number} steps @param {number} realMs */
function limitReached(steps, realMs) {
  if (steps >= MAX_STEPS) {
    return `${formatNumber(MAX_STEPS)} rounds of its loops and calls of its functions`;
  }
  if (queue.pending() + host.timers.size > MAX_WAITING) {
    return `queueing ${formatNumber(MAX_WAITING)} tasks and timers`;
  }
  if (realMs > MAX_STEPPING_SECONDS * 1000) return `${MAX_STEPPING_SECONDS} seconds of real time`;
}

/**
 * @param {() => Promise<unknown>} program
 * @param {import('./watch.js').Watch} watch
 * @param {(error: unknown) => void} onError
 * @param {(outcome: Partial<Report>) => void} finish Its first call ends the worker.
 */
export async function play(program, watch, onError, finish) {
  const trace = startTrace({ capacity: MAX_BARS });
  /** @type {History['hostTasks']} */
  const hostTasks = [];
  /** @type {History['microtasks']} */
  const microtasks = [];
  let longestBlock = 0;
  let turn = { start: 0, end: 0, text: '' };

  /** @param {import('./host.js').HostTask} run */
  async function takeTurn(run, label = run.label) {
    turn = { start: now(), end: Infinity, text: label ?? '' };
    if (label) hostTasks.push(turn);
    try {
      run();
    } catch (error) {
      onError(error);
    }
    turn.end = now();
    await microtasksDone();
    if (now() > turn.end) microtasks.push({ start: turn.end, end: now() });
    longestBlock = Math.max(longestBlock, now() - turn.start);
  }

  /** @param {Problem} [problem] */
  function end(problem) {
    turn.end = Math.min(turn.end, now());
    longestBlock = Math.max(longestBlock, now() - turn.start);
    const history = { recording: trace.stop(), hostTasks, microtasks, end: now(), longestBlock };
    finish({ problem, history });
  }

  const startedAt = realNow();
  let steps = 0;
  /** @type {import('./watch.js').Stop} */
  function checkLimits(line, inLoop) {
    steps += STEPS_BETWEEN_CHECKS;
    const limit = limitReached(steps, realNow() - startedAt);
    if (!limit) return watch.allow(STEPS_BETWEEN_CHECKS, checkLimits);
    const text = `The code was stopped after ${limit}, which is too much work for the playground. Try less data.`;
    end({ text: inLoop ? `${text} ${LOOP_ADVICE}` : text, line });
    throw new Error('Stopped');
  }
  watch.allow(STEPS_BETWEEN_CHECKS, checkLimits);

  let settled = false;
  async function script() {
    await program().catch(onError);
    settled = true;
  }
  await takeTurn(script, 'script');
  for (let turns = 0; turns < MAX_HOST_TASKS; turns++) {
    const timer = host.takeTimer();
    if (!timer) {
      await rejectionsReported();
      return end(settled ? undefined : { text: NEVER_SETTLED });
    }
    await takeTurn(timer.wake);
  }
  end({ text: TOO_MANY_TURNS });
}
