// The calls on one instance: jobs that run one after the other.
import { ARRAY, check, checkOptional, FUNCTION, wrongArgument } from '../shared/arguments.js';
import { startJob } from '../tasks/job.js';
import { JOB_OPTIONS, readOptions } from '../tasks/options.js';
import { canPause, jspi } from './hook.js';

/** @import { RunOptions, Stack } from './stack.js' */

const OPTIONS = [...JOB_OPTIONS, 'timeLimit', 'onAbort'];

/** @type {import('../shared/arguments.js').Kind} */
const TIME_LIMIT = {
  expected: 'a number above 0',
  accepts: (value) => typeof value === 'number' && value > 0,
};

const ignore = () => {};

/**
 * @param {WebAssembly.ExportValue} table
 * @param {unknown} target
 */
function isTableWith(table, target) {
  if (!(table instanceof WebAssembly.Table)) return false;
  for (let index = table.length; index--; ) if (table.get(index) === target) return true;
  return false;
}

/**
 * Another instance's function is refused, because this instance's hook could not pause or stop it.
 * @param {WebAssembly.Exports} exports
 * @param {unknown} target
 * @returns {{ exported: Function, name: string }}
 */
function find(exports, target) {
  const exported = typeof target === 'string' ? exports[target] : target;
  if (typeof exported === 'function') {
    if (typeof target === 'string') return { exported, name: target };
    const keys = Object.keys(exports);
    const name =
      keys.find((key) => exports[key] === exported) ??
      keys.find((key) => isTableWith(exports[key], exported));
    if (name !== undefined) return { exported, name };
  }
  const expected =
    'a function that this instance exports (not a wrapper around it), or its name, ' +
    "which the text of Emscripten's wrapper shows";
  throw wrongArgument('call', 'the target', expected, target);
}

export class Calls {
  /**
   * @param {WebAssembly.Exports} exports
   * @param {Stack} stack
   */
  constructor(exports, stack) {
    this.exports = exports;
    this.stack = stack;
    /** Resolves when every call so far has settled. @type {Promise<unknown>} */
    this.allSettled = Promise.resolve();
    /** @type {Map<unknown, { start: Function, name: string }>} */
    this.prepared = new Map();
  }

  /** Only once for each target, since it takes longer than a short call. @param {unknown} target */
  prepare(target) {
    let prepared = this.prepared.get(target);
    if (!prepared) {
      const { exported, name } = find(this.exports, target);
      prepared = { start: canPause() ? jspi().promising(exported) : exported, name };
      this.prepared.set(target, prepared);
    }
    return prepared;
  }

  /**
   * @param {unknown} target
   * @param {readonly unknown[]} args
   * @param {import('../wasm.js').CallOptions} options
   */
  add(target, args = [], options = {}) {
    const earlier = this.allSettled;
    const result = startJob(() => {
      const { start, name } = this.prepare(target);
      check('call', 'args', args, ARRAY);
      const checked = readOptions('call', options, OPTIONS);
      const { priority, signal, timeLimit = Infinity, onAbort } = options;
      checkOptional('call', 'options.timeLimit', timeLimit, TIME_LIMIT);
      checkOptional('call', 'options.onAbort', onAbort, FUNCTION);
      const turns = { priority, signal, maxBatch: checked.maxBatch, name: options.name ?? name };
      return {
        options: checked,
        name,
        steps: () => this.steps(earlier, start, [...args], { turns, timeLimit, onAbort }),
        mayStartAtOnce: () => true,
      };
    });
    this.allSettled = earlier.then(() => result).then(ignore, ignore);
    // A promise of its own, so that a rejection which the caller ignores is still reported.
    return result.then();
  }

  /**
   * @param {Promise<unknown>} earlier
   * @param {Function} start
   * @param {unknown[]} args
   * @param {RunOptions} options
   * @returns {import('../tasks/job.js').Steps<unknown>}
   */
  *steps(earlier, start, args, options) {
    yield;
    yield earlier;
    yield;
    const { stack } = this;
    stack.throwIfCutOff('call');
    const ended = stack.run(start, args, options);
    try {
      return yield ended;
    } catch (error) {
      stack.stopWith(error);
      // Code that may still return by its own paths keeps the instance until it has.
      if (!stack.cutOff) yield ended;
      throw stack.stop ? stack.stop.error : error;
    }
  }
}
