// The browser's scheduler.postTask, or its polyfill, called as the workloads call the others.
// Never at 'background': the polyfill would wait for idle callbacks, which is no cost of a task.
const URGENT = { priority: 'user-blocking' };
const USUAL = { priority: 'user-visible' };

export const unstable_scheduleCallback = (level, callback) =>
  globalThis.scheduler.postTask(callback, level < 3 ? URGENT : USUAL);
