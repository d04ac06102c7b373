// The calls on one instance: jobs that run one after the other, until a call is cut off midway.
import { wrongArgument } from '../shared/arguments.js';
import { startJob } from '../tasks/job.js';
import { readOptions } from '../tasks/options.js';
import { canPause } from './hook.js';
import { Stack } from './stack.js';

/** @import { YieldOptions } from '../tasks/types.js' */

const ignore = () => {};

/** A stack that overflows is a trap too, but engines report it as they do in JavaScript. */
const isTrap = (/** @type {unknown} */ error) =>
  error instanceof WebAssembly.RuntimeError ||
  (error instanceof Error && /^(Maximum call stack|too much recursion)/.test(error.message));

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
  const expected = 'a function that this instance exports (not a wrapper around it), or its name';
  throw wrongArgument('call', 'the target', expected, target);
}

export class Calls {
  constructor() {
    this.stack = canPause() ? new Stack() : undefined;
    /** Resolves when every call so far has settled. @type {Promise<unknown>} */
    this.allSettled = Promise.resolve();
    /** The call that may have left the memory half updated. @type {{ how: string, cause: unknown } | undefined} */
    this.cutOffCall = undefined;
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {WebAssembly.Imports | undefined} imports
   */
  instantiate(module, imports) {
    return (this.stack ?? WebAssembly).instantiate(module, imports);
  }

  /**
   * @param {WebAssembly.Instance} instance
   * @param {unknown} target
   * @param {unknown} args
   * @param {import('../tasks/types.js').TaskOptions} options
   */
  add(instance, target, args = [], options = {}) {
    const earlier = this.allSettled;
    const result = startJob(() => {
      const { exported, name } = find(instance.exports, target);
      if (!Array.isArray(args)) throw wrongArgument('call', 'args', 'an array', args);
      const checked = readOptions('call', options);
      const pausing = {
        priority: options.priority,
        signal: options.signal,
        maxBatch: checked.maxBatch,
        name: options.name ?? name,
      };
      return {
        options: checked,
        name,
        steps: () => this.steps(earlier, exported, [...args], pausing),
      };
    });
    this.allSettled = earlier.then(() => result).then(ignore, ignore);
    // A promise of its own, so that a rejection which the caller ignores is still reported.
    return result.then();
  }

  /**
   * @param {Promise<unknown>} earlier
   * @param {Function} exported
   * @param {unknown[]} args
   * @param {YieldOptions} pausing
   * @returns {import('../tasks/job.js').Steps<unknown>}
   */
  *steps(earlier, exported, args, pausing) {
    yield;
    yield earlier;
    yield;
    this.throwIfCallWasCutOff();
    const { stack } = this;
    try {
      return stack ? yield stack.run(exported, args, pausing) : exported(...args);
    } catch (error) {
      if (stack?.stopWith(error)) this.cutOffCall = { how: 'was aborted', cause: error };
      else if (isTrap(error)) this.cutOffCall = { how: 'trapped', cause: error };
      throw error;
    }
  }

  throwIfCallWasCutOff() {
    if (!this.cutOffCall) return;
    const { how, cause } = this.cutOffCall;
    throw new Error(
      `call: an earlier call ${how}, so the instance's memory may be half updated; ` +
        'instantiate(module, imports) gives a fresh instance',
      { cause },
    );
  }
}
