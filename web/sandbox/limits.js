// What the reader's code may use, and how much of its output the page shows.

export const MAX_CODE_LENGTH = 20_000;

/**
 * A step is one round of a loop or one call of a function, in the reader's own code. These are
 * enough to make 500,000 rows and sort them.
 */
export const MAX_STEPS = 12_000_000;
export const MAX_HOST_TASKS = 5_000;
/** For code that takes no steps, such as a regular expression that backtracks. */
export const MAX_REAL_SECONDS = 30;

export const MAX_LOG_LINES = 200;
export const MAX_LINE_LENGTH = 500;
/** Slices and runs together, and the marks of each other row. */
export const MAX_BARS = 2_000;
