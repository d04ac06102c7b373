// The options that every job takes.
import { checkFunction, checkKeys, isSignal, wrongArgument } from '../shared/arguments.js';
import { readPriority } from './priorities.js';

/**
 * @typedef {object} CheckedOptions
 * @property {import('./priorities.js').Urgency | undefined} urgency
 * @property {number} delay
 * @property {AbortSignal | undefined} signal
 * @property {string | undefined} name
 * @property {number | undefined} maxBatch
 * @property {import('./types.js').ProgressListener | undefined} onProgress
 */

const JOB_OPTIONS = ['priority', 'delay', 'signal', 'name', 'maxBatch', 'onProgress'];

/** Batches are counted in 32 bits, and grow only while they take a fraction of a millisecond. */
const LARGEST_BATCH = 2 ** 30;

/**
 * @param {string} caller
 * @param {import('./types.js').TaskOptions | undefined} options
 * @returns {CheckedOptions}
 */
export function readOptions(caller, options = {}, known = JOB_OPTIONS) {
  checkKeys(caller, 'options', options, known);
  const { priority, delay = 0, signal, name, maxBatch, onProgress } = options;
  const urgency =
    priority === undefined ? undefined : readPriority(caller, 'options.priority', priority);
  if (!Number.isFinite(delay) || delay < 0) {
    throw wrongArgument(caller, 'options.delay', 'a finite number, 0 or more', delay);
  }
  if (signal !== undefined && signal !== null && !isSignal(signal)) {
    throw wrongArgument(caller, 'options.signal', 'an AbortSignal', signal);
  }
  if (name !== undefined && typeof name !== 'string') {
    throw wrongArgument(caller, 'options.name', 'a string', name);
  }
  if (maxBatch !== undefined && !(Number.isInteger(maxBatch) && maxBatch >= 1)) {
    throw wrongArgument(caller, 'options.maxBatch', 'a whole number, 1 or more', maxBatch);
  }
  if (onProgress !== undefined) checkFunction(caller, 'options.onProgress', onProgress);
  return {
    urgency,
    delay,
    signal: signal ?? undefined,
    name,
    maxBatch: maxBatch && Math.min(maxBatch, LARGEST_BATCH),
    onProgress,
  };
}
