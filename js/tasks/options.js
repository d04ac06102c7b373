// The options that every job takes.
import {
  checkKeys,
  checkOptional,
  FUNCTION,
  SIGNAL,
  STRING,
  wholeNumber,
} from '../shared/arguments.js';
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

export const JOB_OPTIONS = ['priority', 'delay', 'signal', 'name', 'maxBatch', 'onProgress'];

/** @type {import('../shared/arguments.js').Kind} */
const DELAY = {
  expected: 'a finite number, 0 or more',
  accepts: (value) => Number.isFinite(value) && value >= 0,
};

const BATCH_SIZE = wholeNumber(1);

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
  checkOptional(caller, 'options.delay', delay, DELAY);
  checkOptional(caller, 'options.signal', signal ?? undefined, SIGNAL);
  checkOptional(caller, 'options.name', name, STRING);
  checkOptional(caller, 'options.maxBatch', maxBatch, BATCH_SIZE);
  checkOptional(caller, 'options.onProgress', onProgress, FUNCTION);
  return {
    urgency,
    delay,
    signal: signal ?? undefined,
    name,
    maxBatch: maxBatch && Math.min(maxBatch, LARGEST_BATCH),
    onProgress,
  };
}
