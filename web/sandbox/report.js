// Code from a shared link can send the page anything. This copies out only what a report may hold,
// with every text and list cut to its limit.
import { MAX_BARS, MAX_LINE_LENGTH, MAX_LOG_LINES } from './limits.js';

/** @typedef {(value: any) => any} Reader */

/** @type {Reader} */
const text = (value) => (typeof value === 'string' ? value.slice(0, MAX_LINE_LENGTH) : '');
/** @type {Reader} */
const number = (value) =>
  Number.isFinite(value) ? Math.min(Math.max(value, 0), Number.MAX_SAFE_INTEGER) : 0;
/** @type {Reader} */
const flag = (value) => value === true;

/** @param {Reader} read @returns {Reader} */
const optional = (read) => (value) => (value === undefined || value === null ? value : read(value));

/** @param {Reader} read @param {number} limit @returns {Reader} */
const list = (read, limit) => (value) =>
  Array.isArray(value) ? Array.from(value.slice(0, limit), read) : [];

/** @param {Record<string, Reader>} fields @returns {Reader} */
const record = (fields) => (value) =>
  Object.fromEntries(Object.entries(fields).map(([name, read]) => [name, read(value?.[name])]));

const span = { start: number, end: number };
const problem = { text, line: optional(number) };

const run = record({
  ...span,
  id: number,
  name: text,
  priority: number,
  readyAt: number,
  deadline: number,
  overdue: flag,
  outcome: text,
});

const recording = record({
  slices: list(record({ ...span, endedBy: optional(text) }), MAX_BARS),
  runs: list(run, MAX_BARS),
  dropped: number,
});

/** @type {(message: unknown) => import('./types.js').Report} */
export const readReport = record({
  log: list(record({ ...problem, time: number, isError: flag }), MAX_LOG_LINES),
  omitted: number,
  problem: optional(record(problem)),
  history: optional(
    record({
      recording,
      hostTasks: list(record({ ...span, text }), MAX_BARS),
      microtasks: list(record(span), MAX_BARS),
      end: number,
      longestBlock: number,
    }),
  ),
  verdict: optional(
    record({
      passed: flag,
      text,
      rows: list(record({ label: text, text }), MAX_LOG_LINES),
      recording: optional(recording),
    }),
  ),
});
