import * as C from '#constants';

/** The error for a task that the core has refused. @param {number} answer An `SW_REFUSED_`. */
export function refusal(answer) {
  const full = answer === C.SW_REFUSED_FULL;
  const cause = full ? `the limit of ${C.SW_MAX_TASKS} tasks is reached` : 'out of memory';
  return new RangeError(`Slicewise cannot queue this task: ${cause}`);
}
