// Drives the rewriter, which is C: see src/rewriter.
import { rewriterBase64 } from '#rewriter-engine';
import { bytesOf } from '../shared/engine.js';

/** @import { Rewriter } from '#rewriter-engine' */
/** @import { Steps } from '../tasks/job.js' */

/** Copied in one step, which takes less than a millisecond. */
const PIECE_BYTES = 2 ** 19;

/** @type {Promise<WebAssembly.Module> | undefined} */
let rewriterModule;

/**
 * @param {Uint8Array[]} parts
 * @param {Uint8Array} target
 * @returns {Steps<void>}
 */
function* copy(parts, target) {
  let offset = 0;
  for (const part of parts) {
    for (let at = 0; at < part.length; at += PIECE_BYTES) {
      yield;
      target.set(part.subarray(at, at + PIECE_BYTES), offset + at);
    }
    offset += part.length;
  }
}

/**
 * @param {Rewriter} rewriter
 * @param {Uint8Array} bytes
 */
function refusal(rewriter, bytes) {
  const text = new Uint8Array(rewriter.memory.buffer, rewriter.problem());
  const problem = String.fromCharCode(...text.subarray(0, text.indexOf(0)));
  const start = rewriter.problemStart();
  const badBytes = Array.from(
    bytes.subarray(start, rewriter.problemEnd()),
    (byte) => `0x${byte.toString(16).padStart(2, '0')}`,
  );
  const where = [...badBytes, `at byte ${start} of ${bytes.length}`].join(' ');
  return new WebAssembly.CompileError(`instantiate: the module ${problem} (${where})`);
}

/**
 * @param {Uint8Array} bytes
 * @param {(bytes: Uint8Array<ArrayBuffer>) => Promise<WebAssembly.Module>} compile
 * @param {import('../tasks/progress.js').Progress | undefined} progress
 * @returns {Steps<WebAssembly.Module>}
 */
export function* rewrite(bytes, compile, progress) {
  rewriterModule ??= WebAssembly.compile(bytesOf(rewriterBase64));
  /** @type {{ exports: Rewriter }} */
  const { exports: rewriter } = yield WebAssembly.instantiate(
    /** @type {WebAssembly.Module} */ (yield rewriterModule),
  );
  /** Made when needed, since the memory grows. @type {(at: number, size: number) => Uint8Array<ArrayBuffer>} */
  const view = (at, size) => new Uint8Array(rewriter.memory.buffer, at, size);

  const input = rewriter.reserve(bytes.length);
  if (!input) throw new RangeError('instantiate: there is not enough memory to rewrite the module');
  yield* copy([bytes], view(input, bytes.length));
  // An invalid module could use the rewriter's additions. `WebAssembly.validate` would block.
  const validated = compile(view(input, bytes.length));
  validated.catch(() => {});
  rewriter.start(bytes.length);
  if (progress) progress.total = bytes.length;
  for (let hasMore = 1; hasMore; ) {
    yield;
    hasMore = rewriter.step();
    if (progress) progress.done = rewriter.position();
  }
  if (rewriter.problem()) throw refusal(rewriter, bytes);

  const output = view(rewriter.output(), rewriter.outputSize());
  const hints = view(rewriter.hints(), rewriter.hintsSize());
  const split = rewriter.hintsPosition();
  const result = new Uint8Array(output.length + hints.length);
  yield* copy([output.subarray(0, split), hints, output.subarray(split)], result);
  yield validated;
  return yield compile(result);
}
