// Reads the text of each kind of input, in pieces.
import { wrongArgument } from '../shared/arguments.js';
import { isThenable } from '../shared/thenable.js';
import { isAsyncSource, readSteps } from './async-items.js';
import { SOURCE_STEPS } from './items.js';

/** @import { Steps } from './job.js' */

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

/** @param {string} caller @param {unknown} cause */
const notUtf8 = (caller, cause) => new TypeError(`${caller}: the input is not UTF-8`, { cause });

/**
 * The text of a Blob that has no stream, as in jsdom. Under Jest, jsdom has no `TextDecoder` either,
 * and `readAsText` would replace the bytes that are not UTF-8, where `decodeURIComponent` throws.
 * @param {string} caller
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
async function readBlob(caller, blob) {
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(reader.error);
    reader.readAsBinaryString(blob);
  });
  try {
    return decodeURIComponent(escape(/** @type {string} */ (reader.result)));
  } catch (error) {
    throw notUtf8(caller, error);
  }
}

/** @typedef {{ content?: string | Uint8Array, stream?: unknown, total?: number | undefined }} Opened */

/** @param {string} caller @param {Response} response @returns {Opened} */
function openResponse(caller, response) {
  const { ok, status, body, bodyUsed } = response;
  if (ok === false) {
    const advice = 'pass response.body to read it anyway';
    const error = new Error(`${caller}: the Response has the status ${status}; ${advice}`);
    throw Object.assign(error, { response });
  }
  if (bodyUsed) throw new TypeError(`${caller}: the body of the Response has been read already`);
  return body ? { stream: body, total: lengthOf(response) } : { content: '' };
}

/** @param {string} caller @param {any} input @returns {Opened} */
function open(caller, input) {
  const content = contentOf(input);
  if (content !== undefined) return { content, total: content.length };
  if (input?.[SOURCE_STEPS])
    throw new TypeError(`${caller}: input must be text, not a source of items`);
  if (isAsyncSource(input)) return { stream: input };
  if (typeof input?.stream === 'function') return { stream: input.stream(), total: input.size };
  if (typeof input?.bodyUsed === 'boolean' && input.body !== undefined) {
    return openResponse(caller, input);
  }
  const expected = 'a string, bytes, a Blob, a stream, or a Response whose body is a stream';
  throw wrongArgument(caller, 'input', expected, input);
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

/** @typedef {(text: string) => Steps<boolean>} Take Takes a piece. It returns true to read no more. */

export class TextReader {
  /**
   * @param {string} caller
   * @param {string} byteOrderMark What stands for a byte order mark at the start of a string.
   */
  constructor(caller, byteOrderMark) {
    this.caller = caller;
    this.byteOrderMark = byteOrderMark;
    /** @type {TextDecoder | undefined} */
    this.decoder = undefined;
    /** How many bytes, or characters of a string, have been read. */
    this.done = 0;
  }

  /**
   * @param {any} input
   * @param {Take} take
   * @param {import('./job.js').Job} job
   * @param {import('./items.js').Count | undefined} progress Is told the total.
   * @returns {Steps<unknown>}
   */
  *read(input, take, job, progress) {
    const { caller } = this;
    if (isThenable(input)) input = yield* arrivalOf(Promise.resolve(input));
    if (isBlobWithoutStream(input)) input = yield* arrivalOf(readBlob(caller, input));
    const { content, stream, total } = open(caller, input);
    if (progress) progress.total = total;
    if (stream) return yield* readSteps(stream, (chunk) => this.readChunk(chunk, take), job);
    yield;
    return yield* this.readChunk(content, take);
  }

  /**
   * @param {unknown} chunk
   * @param {Take} take
   * @returns {Steps<boolean>}
   */
  *readChunk(chunk, take) {
    const data = contentOf(chunk);
    if (data === undefined) throw wrongArgument(this.caller, 'each chunk of input', 'bytes', chunk);
    for (let start = 0; start < data.length; start += PIECE) {
      // A copy, since browsers refuse to decode memory that is resizable or shared.
      const piece = data.slice(start, start + PIECE);
      const text = this.textOf(piece);
      this.done += piece.length;
      if (yield* take(text)) return true;
    }
    return false;
  }

  /** @param {string | Uint8Array} piece */
  textOf(piece) {
    if (typeof piece !== 'string') return this.decode(piece);
    return this.done === 0 ? piece.replace(/^\ufeff/, this.byteOrderMark) : piece;
  }

  /** @param {Uint8Array} [bytes] None at the end. */
  decode(bytes) {
    this.decoder ??= new TextDecoder('utf-8', { fatal: true });
    try {
      return this.decoder.decode(bytes, { stream: bytes !== undefined });
    } catch (error) {
      throw notUtf8(this.caller, error);
    }
  }

  /** Throws if the input has ended inside a character. */
  end() {
    if (this.decoder) this.decode();
  }
}
