// A source gives the items of a text, such as its lines, while the text is being read.
import { SW_MAX_BATCH } from '#constants';
import { keepErrorForReader } from './async-items.js';
import { createPace, inBatches } from './batches.js';
import { TextReader } from './input.js';
import { arrayLoop, SOURCE_STEPS } from './items.js';
import { find } from './loops.js';

/** @import { Count, Visitor } from './items.js' */
/** @import { Job, Steps } from './job.js' */

/**
 * Finds the items in a text that comes in pieces.
 * @typedef {object} Splitter
 * @property {unknown[]} items Those that are whole, and have not been taken yet.
 * @property {(text: string) => void} write
 * @property {() => void} end
 */

/** The most characters in an item. Without a limit, a wrong file would be held whole. */
export const MAX_LENGTH = 32_000_000;

/** @param {string} caller @param {string} item */
export const tooLong = (caller, item) =>
  new RangeError(`${caller}: ${item} is longer than ${MAX_LENGTH} characters`);

/**
 * @param {TextReader} reader
 * @param {{ input: unknown, hasGivenText: boolean }} origin What the loops over one source share.
 * @param {Splitter} splitter
 * @param {Visitor} visitor
 * @param {Job} job
 * @param {Count | undefined} progress
 * @returns {Steps<void>}
 */
function* sourceSteps(reader, origin, splitter, { visit, keep }, job, progress) {
  const pace = createPace(job, SW_MAX_BATCH);
  let index = 0;
  let isLeft = false;
  /** @type {Visitor} */
  const visitor = {
    visit: (item) => visit(item, index++),
    keep: (value, item) => (isLeft = keep?.(value, item) === true),
  };

  function* visitItems() {
    const { items } = splitter;
    splitter.items = [];
    const loop = arrayLoop(items, visitor, job);
    // Each item counts as an equal share of its piece, so that slow visits move the bar too.
    const start = progress?.done ?? 0;
    const done = () => start + Math.floor(((reader.done - start) * loop.done()) / items.length);
    const total = () => (isLeft && progress?.total ? done() : progress?.total);
    yield* inBatches({ ...loop, done, total }, job, pace, progress);
    if (progress && !isLeft) progress.done = reader.done;
    yield;
    return isLeft;
  }

  /** @param {string} text */
  function* take(text) {
    origin.hasGivenText = true;
    try {
      splitter.write(text);
    } catch (error) {
      // The items before the mistake come first, and the loop may end at one of them.
      if (yield* visitItems()) return true;
      throw error;
    }
    return yield* visitItems();
  }

  yield* reader.read(origin.input, take, job, progress);
  if (isLeft) return;
  // A stream that an earlier loop has closed looks empty.
  if (origin.hasGivenText && reader.done === 0)
    throw new TypeError(`${reader.caller}: the input has been read already`);
  splitter.end();
  reader.end();
  yield* visitItems();
}

/**
 * Runs a loop whose visitor waits until the next item is asked for. So the code that iterates is
 * sliced as a visitor is.
 * @template T
 * @param {AsyncIterable<T>} source
 * @param {string} name
 * @returns {AsyncGenerator<T, void>}
 */
async function* iterate(source, name) {
  /** @type {(step: { item: T } | undefined) => void} */
  let answer;
  /** @type {(isLeft: boolean) => void} */
  let goOn = () => {};
  /** @param {T} item */
  const handOver = (item) =>
    new Promise((resolve) => {
      goOn = resolve;
      answer({ item });
    });
  const loop = find(source, handOver, { name }).finally(() => answer(undefined));
  try {
    for (;;) {
      const step = await new Promise((resolve) => {
        answer = resolve;
        goOn(false);
      });
      if (!step) return;
      yield step.item;
    }
  } finally {
    goOn(true);
    await loop;
  }
}

/**
 * @param {string} caller
 * @param {unknown} input
 * @param {() => Splitter} createSplitter
 * @param {string} byteOrderMark As for `TextReader`.
 * @returns {AsyncIterable<any>}
 */
export function createSource(caller, input, createSplitter, byteOrderMark = '') {
  // The input may fail before a loop starts, and that loop then reports the error.
  if (input instanceof Promise) input.catch(() => {});
  keepErrorForReader(input);
  const origin = { input, hasGivenText: false };
  /** @type {AsyncIterable<unknown> & Record<symbol, unknown>} */
  const source = {
    [Symbol.asyncIterator]: () => iterate(source, caller),
    /** @param {[Visitor, Job, Count | undefined]} loop */
    [SOURCE_STEPS]: (...loop) =>
      sourceSteps(new TextReader(caller, byteOrderMark), origin, createSplitter(), ...loop),
  };
  return source;
}
