// Marks a guess by its order. One line in the wrong place is one mistake, though it shifts the rest.
import { priorityName } from '../shared/Priority.jsx';
import { HANDLER_END } from './tasks.js';

/** Where the fault could be the handler's place or a task's, it is the handler's. @param {number[]} lines */
const worth = (lines) => lines.length - (lines.includes(HANDLER_END) ? 0.5 : 0);

/** @param {number[][]} series */
const best = (series) => series.toSorted((a, b) => worth(b) - worth(a))[0] ?? [];

/**
 * The fewest lines that have to move to put the guess in order.
 * @param {number[]} guess
 * @param {number[]} log
 */
export function misplaced(guess, log) {
  /** For each line so far, the best series in true order that ends with it. @type {number[][]} */
  const series = [];
  for (const line of guess) {
    const earlier = series.filter((lines) =>
      lines.every((each) => log.indexOf(each) < log.indexOf(line)),
    );
    series.push([...best(earlier), line]);
  }
  const inOrder = best(series);
  return log.filter((line) => guess.includes(line) && !inOrder.includes(line));
}

/** @param {number[]} guess @param {number[]} log */
export const leftOut = (guess, log) => log.filter((line) => !guess.includes(line));

/** The guessed lines that come after one that was left out. @param {number[]} guess @param {number[]} log */
export function tooEarly(guess, log) {
  const gap = log.findIndex((line) => !guess.includes(line));
  return guess.filter((line) => gap >= 0 && log.indexOf(line) > gap);
}

/** @param {number} line */
export const lineName = (line) => (line === HANDLER_END ? 'Handler ends' : priorityName(line));

/** @param {number} line @param {number[]} log */
function correction(line, log) {
  if (line === HANDLER_END) return 'the handler ends before any task runs';
  const before = log[log.indexOf(line) - 1];
  const place = before === HANDLER_END ? 'the handler' : priorityName(before);
  return `${priorityName(line)} runs right after ${place}`;
}

/** @param {number[]} guess @param {number[]} log */
export function judge(guess, log) {
  if (guess.length === 0)
    return 'The tasks waited for the handler to end, and then ran by priority.';
  const mistakes = misplaced(guess, log).map((line) => correction(line, log));
  const missing = leftOut(guess, log).map((line) => `“${lineName(line)}”`);
  const rest =
    missing.length > 0 ? ` You left out ${new Intl.ListFormat('en-GB').format(missing)}.` : '';
  if (mistakes.length > 0) {
    const count = mistakes.length === 1 ? 'one mistake' : `${mistakes.length} mistakes`;
    return `Your guess had ${count}: ${mistakes.join('; ')}.${rest}`;
  }
  if (tooEarly(guess, log).length > 0) return `Your guess skipped ahead.${rest}`;
  if (missing.length > 0) return `Your guess was right, as far as it went.${rest}`;
  return 'Your guess was right: the tasks waited for the handler to end, and then ran by priority.';
}
