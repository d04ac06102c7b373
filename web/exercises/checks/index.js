// Compares the reader's function with the C core. This runs in the sandbox's worker.
import { clearTimers, host } from '../../sandbox/worker/host.js';
import { formatNumber } from '../../shared/format.js';
import { pop, push } from './heap.js';
import { startReport } from './report.js';
import { workLoop } from './work-loop.js';

/** @import { Problem, Report, Verdict } from '../../sandbox/types.js' */
/** @typedef {Omit<Verdict, 'passed'>} Finding */
/** @template Value @typedef {Value | Promise<Value>} Eventually */

/**
 * Every input is a list, so that a smaller one is the same list with an entry left out.
 * @template Entry
 * @typedef {object} Check
 * @property {() => Iterable<Entry[]>} inputs The short ones first.
 * @property {(input: Entry[]) => Verdict['rows']} describe
 * @property {(theirs: Function, input: Entry[]) => Eventually<Finding | undefined>} compare
 *   Says how they differ.
 * @property {(theirs: Function) => Eventually<Finding>} praise
 */

/** By the name of the function that the reader writes. @type {Record<string, Check<any>>} */
const CHECKS = { startReport, push, pop, workLoop };

/** Far more than any of these inputs needs. */
const STEPS_FOR_ONE_INPUT = 100_000;

/**
 * @template Entry
 * @param {Entry[]} input
 * @param {(input: Entry[]) => Promise<unknown>} fails
 * @returns {Promise<Entry[]>} An input that fails, and no longer does without any one of its entries.
 */
async function shrink(input, fails) {
  for (const index of input.keys()) {
    const smaller = input.toSpliced(index, 1);
    if (await fails(smaller)) return shrink(smaller, fails);
  }
  return input;
}

/**
 * All inputs share the worker's queue, so what one left there must not reach the next.
 * @param {import('../../sandbox/worker/watch.js').Watch} watch
 */
function emptyQueue(watch) {
  clearTimers();
  // Each function of the reader's now throws as it starts, which ends its task.
  watch.allow(0, () => {
    throw new Error('Stopped');
  });
  while (host.timers.size > 0) {
    try {
      host.step();
    } catch {}
  }
}

/**
 * @param {string} name
 * @param {() => Promise<unknown>} program Resolves to the reader's function.
 * @param {import('../../sandbox/worker/watch.js').Watch} watch
 * @param {import('../../sandbox/worker/log.js').Log} log
 * @returns {Promise<Partial<Report>>}
 */
export async function check(name, program, watch, log) {
  const { inputs, describe, compare, praise } = CHECKS[name];
  /** @type {Problem | undefined} */
  let endless;

  /** Runs the reader's code anew, so that its variables keep nothing from another input. */
  async function load() {
    emptyQueue(watch);
    log.clear();
    endless = undefined;
    watch.allow(STEPS_FOR_ONE_INPUT, (line) => {
      const steps = formatNumber(STEPS_FOR_ONE_INPUT);
      const text = `The code was stopped after ${steps} rounds of its loops and calls of its functions, so it may never end.`;
      endless ??= { text, line };
      throw new Error('Stopped');
    });
    return /** @type {Function} */ (await program());
  }

  try {
    if (!(await load()))
      return { problem: { text: `The check needs a function that is named ${name}.` } };
  } catch (error) {
    return { problem: endless ?? watch.describe(error) };
  }

  /** @param {unknown[]} input @returns {Promise<Partial<Report> | undefined>} */
  async function failureOn(input) {
    try {
      const found = await compare(await load(), input);
      // The reader's code may have caught the error that stopped it.
      if (endless) throw endless;
      const rows = found && [...describe(input), ...found.rows];
      return found && rows && { verdict: { ...found, rows, passed: false } };
    } catch (error) {
      const text = endless ? 'Your code does not finish.' : 'Your code throws an error.';
      const verdict = { passed: false, text, rows: describe(input) };
      return { verdict, problem: endless ?? watch.describe(error) };
    }
  }

  let count = 0;
  for (const input of inputs()) {
    count++;
    const failure = await failureOn(input);
    // The smallest runs last, so that the log is its own. Code that uses chance may pass this time.
    if (failure) return (await failureOn(await shrink(input, failureOn))) ?? failure;
  }
  const { text, ...rest } = await praise(await load());
  log.clear();
  const agreed = `Your code agrees with Slicewise’s C code on all ${formatNumber(count)} inputs.`;
  return { verdict: { ...rest, passed: true, text: `${agreed} ${text}` } };
}
