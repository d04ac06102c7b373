// `slicewise/wasm`: the exports of any WebAssembly module as jobs, which pause and can be stopped.
import { ARRAY, checkOptional, STRING } from './shared/arguments.js';
import { startJob } from './tasks/job.js';
import { JOB_OPTIONS, readOptions } from './tasks/options.js';
import { Calls } from './wasm/calls.js';
import { canPause } from './wasm/hook.js';
import { moduleOf } from './wasm/source.js';
import { Stack } from './wasm/stack.js';

/** @typedef {import('./tasks/types.js').TaskOptions} TaskOptions */

/**
 * A module's bytes, a response with them, or the `module` of an earlier result.
 * @typedef {ArrayBufferLike | ArrayBufferView | Response | WebAssembly.Module} Source
 */

/**
 * As for `WebAssembly.compile`.
 * @typedef {object} CompileOptions
 * @property {readonly string[] | undefined} [builtins]
 * @property {string | undefined} [importedStringConstants]
 */

/**
 * @typedef {object} StopOptions
 * @property {number | undefined} [timeLimit] Milliseconds of running, after which the call is aborted
 *   with a `TimeoutError`. It needs no JSPI.
 * @property {(() => void) | undefined} [onAbort] Called in place of the trap, to set a flag that
 *   makes the code return. The instance stays usable if it does so within a second of running.
 */

/** @typedef {TaskOptions & StopOptions} CallOptions */

/**
 * Runs an exported function as a job, after the earlier calls on its instance.
 * @callback Call
 * @param {string | WebAssembly.ExportValue} target An export's name, or the exported function itself.
 * @param {readonly unknown[]} [args]
 * @param {CallOptions} [options]
 * @returns {Promise<any>}
 */

/**
 * @typedef {object} Instantiated
 * @property {WebAssembly.Module} module The rewritten module.
 * @property {WebAssembly.Instance} instance
 * @property {Call} call
 * @property {boolean} canPause False without JSPI, where each call runs in one go.
 * @property {() => boolean} isUsable False once a call has trapped, or an abort has cut it off.
 */

const OPTIONS = [...JOB_OPTIONS, 'builtins', 'importedStringConstants'];

/**
 * @param {Promise<unknown>} source
 * @param {WebAssembly.Imports | undefined} imports
 * @param {CompileOptions} options
 * @param {import('./tasks/progress.js').Progress | undefined} progress
 * @returns {import('./tasks/job.js').Steps<Instantiated>}
 */
function* instantiateSteps(source, imports, options, progress) {
  yield;
  const module = yield* moduleOf(yield source, options, progress);
  const instance = yield WebAssembly.instantiate(module, imports);
  const stack = new Stack(instance);
  const calls = new Calls(instance.exports, stack);
  /** @type {Call} */
  const call = (target, args, callOptions) => calls.add(target, args, callOptions);
  return { module, instance, call, canPause: canPause(), isUsable: () => !stack.cutOff };
}

/**
 * Rewrites a module so that its code can pause, compiles it and instantiates it, all as one job.
 * @param {Source | PromiseLike<Source>} source
 * @param {WebAssembly.Imports} [imports]
 * @param {TaskOptions & CompileOptions} [options]
 * @returns {Promise<Instantiated>}
 */
export function instantiate(source, imports, options) {
  const promised = Promise.resolve(source);
  // The job reports a failure, but looks only once its turn has come.
  promised.catch(() => {});
  return startJob(() => {
    const checked = readOptions('instantiate', options, OPTIONS);
    const { builtins, importedStringConstants } = options ?? {};
    checkOptional('instantiate', 'options.builtins', builtins, ARRAY);
    checkOptional(
      'instantiate',
      'options.importedStringConstants',
      importedStringConstants,
      STRING,
    );
    const forCompile = { builtins, importedStringConstants };
    return {
      options: checked,
      name: 'instantiate',
      steps: (job) => instantiateSteps(promised, imports, forCompile, job.progress),
    };
  });
}
