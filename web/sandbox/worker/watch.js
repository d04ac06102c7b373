// Follows the reader's code: counts its steps, and finds the line of what it throws.
import { show } from './log.js';

/** @typedef {(line: number, inLoop: boolean) => void} Stop */

/** A loop that has gone round this recently is more likely at fault than a function it calls. */
const RECENT_STEPS = 1000;
const FRAME = /blob:.*:(\d+):\d+\)?$/gm;

Error.stackTraceLimit = 50;

/** @param {number} lines How many lines at the start of the worker's script are the reader's. */
export function createWatch(lines) {
  let stepsLeft = Infinity;
  /** @type {Stop} */
  let onExhausted = () => {};
  let loopLine = 0;
  let stepsLeftAtLoop = Infinity;
  /** @type {{ value: unknown, line: number } | undefined} */
  let lastThrow;

  /** @param {number} line */
  function call(line) {
    if (--stepsLeft >= 0) return;
    const inLoop = stepsLeftAtLoop - stepsLeft < RECENT_STEPS;
    onExhausted(inLoop ? loopLine : line, inLoop);
  }

  return {
    hooks: {
      call,
      /** @param {number} line */
      round(line) {
        loopLine = line;
        stepsLeftAtLoop = stepsLeft;
        call(line);
      },
      /** @param {number} line @param {unknown} value */
      thrown(line, value) {
        lastThrow = { value, line };
        return value;
      },
    },

    /** @param {number} steps @param {Stop} stop Hears of each step past those. */
    allow(steps, stop) {
      stepsLeft = steps;
      stepsLeftAtLoop = Infinity;
      onExhausted = stop;
    },

    /** @param {unknown} error @returns {import('../types.js').Problem} */
    describe(error) {
      const stack = error instanceof Error ? `${error.stack}` : '';
      const line = [...stack.matchAll(FRAME)]
        .map(([, number]) => Number(number))
        .find((number) => number <= lines);
      const thrownAt = lastThrow?.value === error ? lastThrow?.line : undefined;
      const text = error instanceof Error ? show(error) : `Uncaught ${show(error)}`;
      return { text, line: line ?? thrownAt };
    },
  };
}

/** @typedef {ReturnType<typeof createWatch>} Watch */
