// Feeds the parser from each kind of input.
import { wrongArgument } from '../shared/arguments.js';
import { asyncItemSteps, isAsyncSource } from '../tasks/async-items.js';
import { Parser } from './parser.js';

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

/**
 * @param {any} input
 * @returns {{ content?: string | Uint8Array, stream?: unknown, total?: number | undefined }}
 */
function open(input) {
  const content = contentOf(input);
  if (content !== undefined) return { content, total: content.length };
  if (isAsyncSource(input)) return { stream: input };
  if (typeof input?.stream === 'function') return { stream: input.stream(), total: input.size };
  if (input?.bodyUsed) throw new TypeError('parse: the body of the Response has been read already');
  if (input?.bodyUsed === false && input.body !== undefined) {
    return input.body ? { stream: input.body, total: lengthOf(input) } : { content: '' };
  }
  const expected = 'a string, bytes, a Blob, a stream, or a Response whose body is a stream';
  throw wrongArgument('parse', 'input', expected, input);
}

/**
 * @param {unknown} input
 * @param {import('../tasks/job.js').Job} job
 * @returns {import('../tasks/job.js').Steps<unknown>}
 */
export function* parseSteps(input, job) {
  const { content, stream, total } = open(input);
  const { progress } = job;
  const parser = new Parser();
  /** @type {TextDecoder | undefined} */
  let decoder;

  /** @param {Uint8Array} bytes */
  function decode(bytes) {
    decoder ??= new TextDecoder();
    return decoder.decode(bytes, { stream: true });
  }

  /** @param {unknown} chunk */
  function* feed(chunk) {
    const data = contentOf(chunk);
    if (data === undefined) throw wrongArgument('parse', 'each chunk of input', 'bytes', chunk);
    for (let start = 0; start < data.length; start += PIECE) {
      const end = Math.min(start + PIECE, data.length);
      // A copy, since browsers refuse to decode memory that is resizable or shared.
      const piece = data.slice(start, end);
      parser.write(typeof piece === 'string' ? piece : decode(piece));
      if (progress) progress.done += end - start;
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
  return parser.end(decoder?.decode() ?? '');
}
