// Feeds the parser from each kind of input.
import { wrongArgument } from '../shared/arguments.js';
import { isThenable } from '../shared/thenable.js';
import { asyncItemSteps, isAsyncSource } from '../tasks/async-items.js';
import { Parser } from './parser.js';

/** @import { Steps } from '../tasks/job.js' */

const ignore = () => {};

/**
 * The characters or bytes of one step, which takes about a millisecond. With pieces of 128 KB or
 * less, Chromium takes a third longer, which it spends collecting garbage.
 */
const PIECE = 192 * 1024;

/**
 * By shape, here and below, since an input may come from another frame.
 * @param {any} input
 * @returns {string | Uint8Array | undefined} Undefined unless the input is text or bytes.
 */
function contentOf(input) {
  if (typeof input === 'string') return input;
  if (ArrayBuffer.isView(input)) {
    return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  }
  return input?.[Symbol.toStringTag] === 'ArrayBuffer' ? new Uint8Array(input) : undefined;
}

/**
 * The header counts a compressed body before it is unpacked, and another origin hides whether it is.
 * @param {Response} response
 */
function lengthOf({ headers, type }) {
  if (type === 'cors' || headers.has('content-encoding')) return undefined;
  return Number(headers.get('content-length')) || undefined;
}

/** @param {unknown} cause */
const notUtf8 = (cause) => new TypeError('parse: the input is not UTF-8', { cause });

/**
 * The text of a Blob that has no stream, as in jsdom. Under Jest, jsdom has no `TextDecoder` either,
 * and `readAsText` would replace the bytes that are not UTF-8, where `decodeURIComponent` throws.
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
async function readBlob(blob) {
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(reader.error);
    reader.readAsBinaryString(blob);
  });
  try {
    return decodeURIComponent(escape(/** @type {string} */ (reader.result)));
  } catch (error) {
    throw notUtf8(error);
  }
}

/** @typedef {{ content?: string | Uint8Array, stream?: unknown, total?: number | undefined }} Source */

/** @param {Response} response @returns {Source} */
function openResponse(response) {
  const { ok, status, body, bodyUsed } = response;
  if (ok === false) {
    const advice = 'pass response.body to read it anyway';
    const error = new Error(`parse: the Response has the status ${status}; ${advice}`);
    throw Object.assign(error, { response });
  }
  if (bodyUsed) throw new TypeError('parse: the body of the Response has been read already');
  return body ? { stream: body, total: lengthOf(response) } : { content: '' };
}

/** @param {any} input @returns {Source} */
function open(input) {
  const content = contentOf(input);
  if (content !== undefined) return { content, total: content.length };
  if (isAsyncSource(input)) return { stream: input };
  if (typeof input?.stream === 'function') return { stream: input.stream(), total: input.size };
  if (typeof input?.bodyUsed === 'boolean' && input.body !== undefined) return openResponse(input);
  const expected = 'a string, bytes, a Blob, a stream, or a Response whose body is a stream';
  throw wrongArgument('parse', 'input', expected, input);
}

/** @param {any} input */
const isBlobWithoutStream = (input) =>
  ['Blob', 'File'].includes(input?.[Symbol.toStringTag]) && !input.stream;

/** @param {Promise<any>} promise @returns {Steps<unknown>} */
function* arrivalOf(promise) {
  // It may reject before the job's first turn.
  promise.catch(ignore);
  try {
    yield;
    return yield promise;
  } catch (error) {
    // After an abort, nobody will read the download that may still arrive.
    promise.then((late) => (late.body ?? late).cancel?.(error)).catch(ignore);
    throw error;
  }
}

/**
 * @param {any} input
 * @param {import('../tasks/job.js').Job} job
 * @returns {Steps<unknown>}
 */
export function* parseSteps(input, job) {
  if (isThenable(input)) input = yield* arrivalOf(Promise.resolve(input));
  if (isBlobWithoutStream(input)) input = yield* arrivalOf(readBlob(input));
  const { content, stream, total } = open(input);
  const { progress } = job;
  const parser = new Parser();
  /** @type {TextDecoder | undefined} */
  let decoder;
  let done = 0;

  /** @param {Uint8Array} [bytes] None at the end. */
  function decode(bytes) {
    decoder ??= new TextDecoder('utf-8', { fatal: true });
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch (error) {
      throw notUtf8(error);
    }
  }

  /** @param {string | Uint8Array} piece */
  function textOf(piece) {
    if (typeof piece !== 'string') return decode(piece);
    // A blank in place of a byte order mark keeps the positions.
    return done === 0 ? piece.replace(/^\ufeff/, ' ') : piece;
  }

  /** @param {unknown} chunk */
  function* feed(chunk) {
    const data = contentOf(chunk);
    if (data === undefined) throw wrongArgument('parse', 'each chunk of input', 'bytes', chunk);
    for (let start = 0; start < data.length; start += PIECE) {
      // A copy, since browsers refuse to decode memory that is resizable or shared.
      const piece = data.slice(start, start + PIECE);
      parser.write(textOf(piece));
      done += piece.length;
      if (progress) progress.done = done;
      yield;
    }
  }

  if (progress) progress.total = total;
  if (stream) {
    yield* asyncItemSteps(stream, { visit: feed }, job, undefined);
  } else {
    yield;
    yield* feed(content);
  }
  // In this order, a download that breaks off inside a character has an unexpected end.
  const value = parser.end();
  if (decoder) decode();
  return value;
}
