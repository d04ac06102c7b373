// The reader's log: values as text, within the limits.
import { MAX_LINE_LENGTH, MAX_LOG_LINES } from '../limits.js';

const MAX_DEPTH = 3;
const MAX_ENTRIES = 30;
/** The last lines are kept for errors, so that a flood of output does not hide them. */
const LINES_FOR_ERRORS = 10;

/** @template Item @param {Iterable<Item>} items @param {(item: Item) => string} showItem */
function showAll(items, showItem) {
  const shown = [];
  for (const item of items) {
    if (shown.length === MAX_ENTRIES) return `${shown.join(', ')}, …`;
    shown.push(showItem(item));
  }
  return shown.join(', ');
}

/** @param {unknown} value @param {number} [depth] @returns {string} */
export function show(value, depth = 0) {
  if (typeof value === 'string') {
    const start = value.slice(0, MAX_LINE_LENGTH + 1);
    return depth === 0 ? start : `'${start}'`;
  }
  if (typeof value === 'function') return `function ${value.name || '(anonymous)'}`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Error || value instanceof Date || value instanceof RegExp) return `${value}`;
  if (value instanceof Promise) return 'Promise';
  if (depth === MAX_DEPTH) return '…';

  /** @param {unknown} inner */
  const showInner = (inner) => show(inner, depth + 1);
  if (Array.isArray(value)) return `[${showAll(value, showInner)}]`;
  if (value instanceof Map || value instanceof Set) {
    return `${value.constructor.name} [${showAll(value, showInner)}]`;
  }
  const fields = showAll(Object.entries(value), ([key, field]) => `${key}: ${showInner(field)}`);
  return fields ? `{ ${fields} }` : '{}';
}

/** @param {string} text */
const shorten = (text) =>
  text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH - 1)}…` : text;

/** @param {() => number} now */
export function createLog(now) {
  /** @type {import('../types.js').LogLine[]} */
  let log = [];
  let omitted = 0;
  return {
    /** @param {unknown[]} values */
    write(...values) {
      if (log.length < MAX_LOG_LINES - LINES_FOR_ERRORS) {
        const text = shorten(values.map((value) => show(value)).join(' '));
        log.push({ time: now(), text, isError: false });
      } else omitted++;
    },
    /** @param {import('../types.js').Problem} problem */
    writeError({ text, line }) {
      if (log.length < MAX_LOG_LINES) {
        log.push({ time: now(), text: shorten(text), line, isError: true });
      } else omitted++;
    },
    clear() {
      log = [];
      omitted = 0;
    },
    read: () => ({ log, omitted }),
  };
}

/** @typedef {ReturnType<typeof createLog>} Log */
