// Visits the items of an async iterable or a stream, one at a time.
import { checkStep } from './generators.js';
import { finish, isUnfinished } from './results.js';

/** @import { Job, Steps } from './job.js' */

/**
 * @typedef {object} Source
 * @property {() => unknown} next
 * @property {(reason?: unknown) => unknown} close For a source that has more to give.
 * @property {() => void} [release] Called last, however the loop ends.
 */

const ignore = () => {};

/** @param {any} items */
const isStream = (items) => typeof items?.getReader === 'function';

/** @param {any} items */
const isNodeStream = (items) => typeof items?.pipe === 'function';

/**
 * The iterator of a stream of Node listens only from the first read, and an error that nobody hears
 * ends the process.
 * @param {any} items
 */
export function keepErrorForReader(items) {
  if (isNodeStream(items)) items.on?.('error', ignore);
}

/** @param {any} items */
export const isAsyncSource = (items) =>
  isStream(items) || typeof items?.[Symbol.asyncIterator] === 'function';

/**
 * By its reader: not every browser can iterate a stream, and an iterator cannot be closed while it
 * waits for a chunk.
 * @param {ReadableStream} stream
 * @returns {Source}
 */
function streamSource(stream) {
  const reader = stream.getReader();
  return {
    next: () => reader.read(),
    // Not awaited, since one branch of a tee is cancelled only once the other is.
    close: (reason) => void reader.cancel(reason).catch(ignore),
    release: () => reader.releaseLock(),
  };
}

/**
 * @param {AsyncIterable<unknown> & Partial<import('node:http').IncomingMessage>} items
 * @returns {Source}
 */
function iteratorSource(items) {
  const iterator = items[Symbol.asyncIterator]();
  keepErrorForReader(items);
  return {
    next: () => iterator.next(),
    close() {
      // The iterator of a stream of Node would close it only after the next chunk. But to destroy
      // a server's request would also take the connection from the response, as the iterator knows.
      if (isNodeStream(items) && !items.method) items.destroy?.();
      return iterator.return?.();
    },
  };
}

/**
 * @param {any} items
 * @param {(item: unknown, index: number) => Steps<boolean>} take Returns true to read no more.
 * @param {Job} job
 * @returns {Steps<void>}
 */
export function* readSteps(items, take, job) {
  const source = isStream(items) ? streamSource(items) : iteratorSource(items);
  /** @type {'open' | 'reading' | 'closing'} */
  let state = 'open';
  try {
    for (let index = 0, isLeft = false; !isLeft; index++) {
      yield;
      state = 'reading';
      const step = checkStep(yield Promise.resolve(source.next()));
      if (step.done) return;
      state = 'open';
      yield;
      isLeft = yield* take(step.value, index);
    }
    state = 'closing';
    yield Promise.resolve(source.close());
  } catch (error) {
    // As in `for await`, a source that has failed is not closed.
    if (state === 'open' || (state === 'reading' && job.stop)) {
      job.noteStop(error);
      const closed = new Promise((resolve) => resolve(source.close(error))).catch(ignore);
      // A source may close only once its read is over, which may be never. An abort waits for nothing.
      if (state === 'open' && !job.options.signal?.aborted) yield closed;
    }
    throw error;
  } finally {
    source.release?.();
  }
}

/**
 * @param {any} items
 * @param {import('./items.js').Visitor} visitor
 * @param {Job} job
 * @param {import('./items.js').Count | undefined} progress
 */
export function asyncItemSteps(items, { visit, keep }, job, progress) {
  /** @param {unknown} item @param {number} index */
  function* take(item, index) {
    const result = visit(item, index);
    const value = isUnfinished(result) ? yield* finish(result) : result;
    if (progress) progress.done++;
    return keep?.(value, item) === true;
  }
  return readSteps(items, take, job);
}
