// `slicewise/wasm`: the exports of any WebAssembly module as jobs, which pause and can be stopped.
import { startJob } from './tasks/job.js';
import { readOptions } from './tasks/options.js';
import { Calls } from './wasm/calls.js';
import { canPause } from './wasm/hook.js';
import { moduleOf } from './wasm/source.js';

/** @typedef {import('./tasks/types.js').TaskOptions} TaskOptions */

/**
 * A module's bytes, a response with them, or the `module` of an earlier result.
 * @typedef {ArrayBufferLike | ArrayBufferView | Response | WebAssembly.Module} Source
 */

/**
 * Runs an exported function as a job, after the earlier calls on its instance.
 * @callback Call
 * @param {string | WebAssembly.ExportValue} target An export's name, or the exported function itself.
 * @param {readonly unknown[]} [args]
 * @param {TaskOptions} [options]
 * @returns {Promise<any>}
 */

/**
 * @typedef {object} Instantiated
 * @property {WebAssembly.Module} module The rewritten module.
 * @property {WebAssembly.Instance} instance
 * @property {Call} call
 * @property {boolean} canPause False without JSPI, where each call runs in one go.
 */

/**
 * @param {Promise<unknown>} source
 * @param {WebAssembly.Imports | undefined} imports
 * @param {import('./tasks/progress.js').Progress | undefined} progress
 * @returns {import('./tasks/job.js').Steps<Instantiated>}
 */
function* instantiateSteps(source, imports, progress) {
  yield;
  const module = yield* moduleOf(yield source, progress);
  const calls = new Calls();
  const instance = yield calls.instantiate(module, imports);
  /** @type {Call} */
  const call = (target, args, options) => calls.add(instance, target, args, options);
  return { module, instance, call, canPause: canPause() };
}

/**
 * Rewrites a module so that its code can pause, compiles it and instantiates it, all as one job.
 * @param {Source | PromiseLike<Source>} source
 * @param {WebAssembly.Imports} [imports]
 * @param {TaskOptions} [options]
 * @returns {Promise<Instantiated>}
 */
export function instantiate(source, imports, options) {
  const promised = Promise.resolve(source);
  // The job reports a failure, but looks only once its turn has come.
  promised.catch(() => {});
  return startJob(() => ({
    options: readOptions('instantiate', options),
    name: 'instantiate',
    steps: (job) => instantiateSteps(promised, imports, job.progress),
  }));
}
