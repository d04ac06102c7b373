// A recording may have been saved, sent and parsed, by this release or an earlier one.

/** @param {any} entry */
const hasTimes = (entry) => Number.isFinite(entry?.start) && Number.isFinite(entry.end);

/** @param {any} run */
const isRun = (run) => hasTimes(run) && typeof run.name === 'string';

/**
 * @param {string} caller
 * @param {any} recording
 */
export function checkRecording(caller, recording) {
  const expected = `${caller}: expected a recording, from read() or stop() of a trace`;
  for (const [list, isEntry] of Object.entries({ slices: hasTimes, runs: isRun })) {
    if (!Array.isArray(recording?.[list])) throw new TypeError(expected);
    const wrong = recording[list].findIndex((/** @type {unknown} */ entry) => !isEntry(entry));
    if (wrong >= 0) throw new TypeError(`${expected}, but ${list}[${wrong}] is incomplete`);
  }
}
