// Runs the playground's program to its end, one host task after another.
import { startTrace } from 'slicewise/trace';
import { formatNumber } from '../../shared/format.js';
import { MAX_BARS, MAX_HOST_TASKS, MAX_STEPS } from '../limits.js';
import { host, microtasksDone, now, rejectionsReported } from './host.js';

/** @import { History, Problem, Report } from '../types.js' */

const TOO_MANY_STEPS = `The code was stopped after ${formatNumber(MAX_STEPS)} rounds of its loops and calls of its functions, which is too much work for the playground. Try less data.`;
const LOOP_ADVICE =
  'Or does this loop never end? Nothing can interrupt running code: on a real page, an endless loop freezes the tab. Only work(ms) moves this clock, so a loop that waits for the time to pass never ends either.';
const TOO_MANY_TURNS = `The code was stopped after ${formatNumber(MAX_HOST_TASKS)} slices, timers and messages, which is too much work for the playground. Try less work, or look for a task that always continues, or for a timer that is never cleared.`;
const NEVER_SETTLED =
  'No task or timer is left, but the code still awaits a promise that nothing on this clock will settle.';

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

  watch.allow(MAX_STEPS, (line, inLoop) => {
    end({ text: inLoop ? `${TOO_MANY_STEPS} ${LOOP_ADVICE}` : TOO_MANY_STEPS, line });
    throw new Error('Stopped');
  });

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
