// Compares the reader's function with the C core. This runs in the sandbox's worker.
import { formatNumber } from '../../shared/format.js';
import { pop, push } from './heap.js';
import { startReport } from './report.js';
import { workLoop } from './work-loop.js';

/** @import { Problem, Report, Verdict } from '../../sandbox/types.js' */
/** @typedef {Omit<Verdict, 'passed'>} Finding */

/**
 * Every input is a list, so that a smaller one is the same list with an entry left out.
 * @template Entry
 * @typedef {object} Check
 * @property {() => Iterable<Entry[]>} inputs The short ones first.
 * @property {(input: Entry[]) => Verdict['rows']} describe
 * @property {(theirs: Function, input: Entry[]) => Finding | undefined} compare Says how they differ.
 * @property {(theirs: Function) => Finding} praise
 */

/** By the name of the function that the reader writes. @type {Record<string, Check<any>>} */
const CHECKS = { startReport, push, pop, workLoop };

/** Far more than any of these inputs needs. */
const STEPS_FOR_ONE_INPUT = 100_000;

/**
 * @template Entry
 * @param {Entry[]} input
 * @param {(input: Entry[]) => unknown} fails
 * @returns {Entry[]} An input that fails, and no longer does without any one of its entries.
 */
function shrink(input, fails) {
  const smaller = input.map((_, index) => input.toSpliced(index, 1)).find(fails);
  return smaller ? shrink(smaller, fails) : input;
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

  function allowSteps() {
    endless = undefined;
    watch.allow(STEPS_FOR_ONE_INPUT, (line) => {
      const steps = formatNumber(STEPS_FOR_ONE_INPUT);
      const text = `The code was stopped after ${steps} rounds of its loops and calls of its functions, so it may never end.`;
      endless ??= { text, line };
      throw new Error('Stopped');
    });
  }

  /** @type {unknown} */
  let theirs;
  try {
    allowSteps();
    theirs = await program();
  } catch (error) {
    return { problem: endless ?? watch.describe(error) };
  }
  if (typeof theirs !== 'function') {
    return { problem: { text: `The check needs a function that is named ${name}.` } };
  }
  const subject = theirs;

  /** @param {unknown[]} input @returns {Partial<Report> | undefined} */
  function failureOn(input) {
    allowSteps();
    log.clear();
    try {
      const found = compare(subject, input);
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
    const failure = failureOn(input);
    // The smallest runs last, so that the log is its own. Code with a memory may pass this time.
    if (failure) return failureOn(shrink(input, failureOn)) ?? failure;
  }
  allowSteps();
  const { text, ...rest } = praise(subject);
  log.clear();
  const agreed = `Your code agrees with Slicewise’s C code on all ${formatNumber(count)} inputs.`;
  return { verdict: { ...rest, passed: true, text: `${agreed} ${text}` } };
}
