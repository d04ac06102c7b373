/**
 * Gives a callback the name that a trace will show.
 * @template {Function} Callback
 * @param {string} name
 * @param {Callback} callback
 */
export const named = (name, callback) => Object.defineProperty(callback, 'name', { value: name });
