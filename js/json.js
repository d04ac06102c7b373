// `slicewise/json`: `JSON.parse` and `JSON.stringify` as jobs, for large documents.
import { parseSteps } from './json/input.js';
import { Writer } from './json/writer.js';
import { startJob } from './tasks/job.js';
import { readOptions } from './tasks/options.js';

/** @import { TaskOptions } from './tasks/types.js' */

/** @typedef {string | ArrayBuffer | ArrayBufferView | Blob | Response | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>} Input */

/**
 * Resolves to what `JSON.parse` gives for the input's text. Bytes must be UTF-8, a Response must be
 * `ok`, and a stream is parsed while it arrives. Progress counts the characters of a string, and
 * otherwise bytes.
 * @param {Input | PromiseLike<Input>} input
 * @param {TaskOptions} [options]
 * @returns {Promise<any>}
 */
export function parse(input, options) {
  return startJob(() => ({
    options: readOptions('parse', options),
    name: 'parse',
    steps: (job) => parseSteps(input, job),
  }));
}

/**
 * Resolves to what `JSON.stringify(value)` gives. The value is read while the job runs, and the job
 * rejects if an array's items move meanwhile. Progress counts the characters written.
 * @param {unknown} value
 * @param {TaskOptions} [options]
 * @param {never} [indent] Refused, where ignoring it would give another text than the built-in's.
 * @returns {Promise<string>}
 */
export function stringify(value, options, indent) {
  return startJob(() => {
    if (indent) throw new TypeError('stringify: an indent is not supported');
    return {
      options: readOptions('stringify', options),
      name: 'stringify',
      steps: (job) => new Writer(job).document(value),
    };
  });
}
