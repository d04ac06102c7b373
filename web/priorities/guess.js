// Marks a guess by its order. One line in the wrong place is one mistake, though it shifts the rest.
import { priorityName } from '../shared/Priority.jsx';
import { HANDLER_END } from './jobs.js';

/** Where the fault could be the handler's place or a job's, it is the handler's. @param {number[]} lines */
const worth = (lines) => lines.length - (lines.includes(HANDLER_END) ? 0.5 : 0);

/** @param {number[][]} series */
const best = (series) => series.toSorted((a, b) => worth(b) - worth(a))[0] ?? [];

/**
 * The fewest lines that have to move to make the guess right. Lines that the reader left out count
 * as coming last, in their true order.
 * @param {number[]} guess
 * @param {number[]} log
 */
export function misplaced(guess, log) {
  const whole = [...guess, ...log.filter((line) => !guess.includes(line))];
  /** For each line so far, the best series in true order that ends with it. @type {number[][]} */
  const series = [];
  for (const line of whole) {
    const earlier = series.filter((lines) =>
      lines.every((each) => log.indexOf(each) < log.indexOf(line)),
    );
    series.push([...best(earlier), line]);
  }
  const inOrder = best(series);
  return log.filter((line) => !inOrder.includes(line));
}

/** @param {number} line @param {number[]} log */
function correction(line, log) {
  if (line === HANDLER_END) return 'the handler ends before any job runs';
  const before = log[log.indexOf(line) - 1];
  const place = before === HANDLER_END ? 'the handler' : priorityName(before);
  return `${priorityName(line)} runs right after ${place}`;
}

/** @param {number[]} guess @param {number[]} log */
export function judge(guess, log) {
  if (guess.length === 0)
    return 'The jobs waited for the handler to end, and then ran by priority.';
  const mistakes = misplaced(guess, log).map((line) => correction(line, log));
  if (mistakes.length === 0) {
    return guess.length === log.length
      ? 'Your guess was right: the jobs waited for the handler to end, and then ran by priority.'
      : 'Your guess was right, as far as it went.';
  }
  const count = mistakes.length === 1 ? 'one mistake' : `${mistakes.length} mistakes`;
  return `Your guess had ${count}: ${mistakes.join('; ')}.`;
}
