// From whatever `instantiate` is given to a rewritten module.
import * as C from '#constants';
import { wrongArgument } from '../shared/arguments.js';
import { INTERRUPT } from './hook.js';
import { rewrite } from './rewrite.js';

/** By its tag, since a value may come from another frame. @param {unknown} value */
const tagOf = (value) => Object.prototype.toString.call(value).slice('[object '.length, -1);

/** @param {number} size */
function checkSize(size) {
  if (size <= C.SW_LARGEST_MODULE) return;
  throw new RangeError(
    `instantiate: the module has ${size} bytes, and the most is ${C.SW_LARGEST_MODULE / 2 ** 20} MiB`,
  );
}

/** @param {Response} response */
function bodyOf(response) {
  if (!response.ok) {
    const from = response.url ? ` from ${response.url}` : '';
    throw new TypeError(`instantiate: the response${from} has the status ${response.status}`);
  }
  checkSize(Number(response.headers.get('Content-Length')) || 0);
  return response.arrayBuffer();
}

/** @param {any} source */
function viewOf(source) {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  if (tagOf(source).endsWith('ArrayBuffer')) return new Uint8Array(source);
  throw wrongArgument('instantiate', 'source', 'bytes, a Response or a module', source);
}

/**
 * @param {any} source
 * @param {import('../wasm.js').CompileOptions} options
 * @param {import('../tasks/progress.js').Progress | undefined} progress Counts bytes.
 * @returns {import('../tasks/job.js').Steps<WebAssembly.Module>}
 */
export function* moduleOf(source, options, progress) {
  if (typeof WebAssembly === 'undefined') {
    throw new Error('instantiate: WebAssembly is not available here');
  }
  if (tagOf(source) === 'WebAssembly.Module') {
    if (WebAssembly.Module.exports(source).some(({ name }) => name === INTERRUPT)) return source;
    throw new TypeError(
      'instantiate: a compiled module cannot be rewritten; pass its bytes, or the module of an earlier result',
    );
  }
  const isResponse = typeof source?.arrayBuffer === 'function' && 'ok' in source;
  const bytes = viewOf(isResponse ? yield bodyOf(source) : source);
  checkSize(bytes.length);
  // TypeScript's library lacks the second parameter.
  const compile = /** @type {Function} */ (WebAssembly.compile);
  return yield* rewrite(bytes, (each) => compile(each, options), progress);
}
