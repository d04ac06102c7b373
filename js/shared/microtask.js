const resolved = Promise.resolve();

/** Not `queueMicrotask`, which fake timers replace. @param {() => void} callback */
export function inMicrotask(callback) {
  resolved.then(callback);
}
