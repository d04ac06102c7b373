import abort from 'source:./code/abort.js';
import continuation from 'source:./code/continuation.js';
import jobs from 'source:./code/jobs.js';
import microtasks from 'source:./code/microtasks.js';
import overdue from 'source:./code/overdue.js';
import priorities from 'source:./code/priorities.js';
import search from 'source:./code/search.js';

/** @typedef {{ name: string, code: string, fromLink?: boolean }} Program */

/** @type {Program[]} */
export const PRESETS = [
  { name: 'Priorities', code: priorities.code },
  { name: 'Continuation', code: continuation.code },
  { name: 'Overdue', code: overdue.code },
  { name: 'Microtasks', code: microtasks.code },
  { name: 'Two jobs', code: jobs.code },
  { name: 'Abort', code: abort.code },
  { name: 'Search', code: search.code },
];
