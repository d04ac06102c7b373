// What the reader's code may use, and how much of its output the page shows.

export const MAX_CODE_LENGTH = 20_000;

/**
 * A step is one round of a loop or one call of a function, in the reader's own code. These are
 * enough to make 500,000 rows and sort them.
 */
export const MAX_STEPS = 12_000_000;
export const MAX_HOST_TASKS = 5_000;
/** Tasks, jobs and timers that wait at one time. Millions would fill the memory. */
export const MAX_WAITING = 250_000;
/** For code whose steps are slow. It comes before the next limit, which cannot name a line. */
export const MAX_STEPPING_SECONDS = 25;
/** For code that takes no steps, such as a regular expression that backtracks. */
export const MAX_REAL_SECONDS = 30;

export const MAX_LOG_LINES = 200;
export const MAX_LINE_LENGTH = 500;
/** Slices and runs together, and the marks of each other row. */
export const MAX_BARS = 2_000;
