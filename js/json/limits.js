/** How many arrays and objects may lie inside each other. */
export const MAX_DEPTH = 1000;

/** @param {string} caller */
export const tooDeep = (caller) =>
  new RangeError(`${caller}: arrays and objects are nested more than ${MAX_DEPTH} deep`);
