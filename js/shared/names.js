/**
 * A function's name, or "anonymous". React schedules bound functions, whose names start with "bound".
 * @param {any} work
 * @returns {string}
 */
export function nameOf(work) {
  try {
    const name = work?.name;
    return (typeof name === 'string' && name.replace(/^(bound )+/, '')) || 'anonymous';
  } catch {
    // A getter has thrown. A name is only a label, and must never keep work from running.
    return 'anonymous';
  }
}
