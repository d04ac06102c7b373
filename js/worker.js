// `slicewise/worker`: a worker's functions as jobs, whose large values cross in slices.
import { checkFunction, checkKeys, checkOptional, wholeNumber } from './shared/arguments.js';
import { createClient } from './worker/client.js';
import { Connection } from './worker/connection.js';
import { defaultSize, Pool } from './worker/pool.js';

export { serve } from './worker/serve.js';

/** @typedef {import('./worker/types.js').CallContext} CallContext */
/** @typedef {import('./worker/types.js').CallOptions} CallOptions */
/** @typedef {import('./worker/types.js').AnyWorker} AnyWorker */
/** @typedef {import('./worker/types.js').AnyFunctions} AnyFunctions */

/**
 * @template [Functions=AnyFunctions]
 * @typedef {import('./worker/types.js').Client<Functions>} Client
 */

/**
 * One worker that keeps its state, and starts with the first call. Calls run one after the other,
 * in the order of calling. An abort never terminates the worker.
 * @template [Functions=AnyFunctions] The type of what the worker gives to `serve`.
 * @param {() => AnyWorker} createWorker
 * @returns {Client<Functions>}
 */
export function connect(createWorker) {
  checkFunction('connect', 'createWorker', createWorker);
  return createClient(new Connection(createWorker));
}

/**
 * Workers for functions without state, which start when they are needed. A worker whose function
 * has not settled 100 ms after an abort is terminated and replaced.
 * @template [Functions=AnyFunctions] The type of what the workers give to `serve`.
 * @param {() => AnyWorker} createWorker
 * @param {{ size?: number | undefined }} [options] By default one less than the cores, from 1 to 4.
 * @returns {Client<Functions>}
 */
export function pool(createWorker, options = {}) {
  checkFunction('pool', 'createWorker', createWorker);
  checkKeys('pool', 'options', options, ['size']);
  checkOptional('pool', 'options.size', options.size, wholeNumber(1));
  return createClient(new Pool(createWorker, options.size ?? defaultSize()));
}
