// `slicewise/standard`: the web's own scheduling API, on the page's one queue.
import { BOOLEAN, check, checkKeys } from './shared/arguments.js';
import { cancelIdleCallback, requestIdleCallback } from './standard/idle-callbacks.js';
import { scheduler } from './standard/scheduler.js';
import { TaskController, TaskPriorityChangeEvent, TaskSignal } from './standard/signals.js';
import { keepBrowserScheduler } from './tasks/background.js';

/** @typedef {import('./standard/idle-callbacks.js').IdleDeadline} IdleDeadline */
/** @typedef {import('./standard/scheduler.js').PostTaskOptions} PostTaskOptions */
/** @typedef {import('./standard/priorities.js').TaskPriority} TaskPriority */

export {
  cancelIdleCallback,
  requestIdleCallback,
  scheduler,
  TaskController,
  TaskPriorityChangeEvent,
  TaskSignal,
};

// Not left to `install`, since an app may assign the global itself.
keepBrowserScheduler();

/**
 * Defines this entry's other exports as globals, where those are missing.
 * @param {{ replace?: boolean | undefined }} [options] `replace` also replaces those that exist.
 */
export function install(options = {}) {
  checkKeys('install', 'options', options, ['replace']);
  const { replace = false } = options;
  check('install', 'options.replace', replace, BOOLEAN);
  /** @type {(target: any, members: object) => void} */
  const defineOn = (target, members) => {
    for (const [name, value] of Object.entries(members)) {
      // An element with the id "scheduler" shows as that global, where the browser has none.
      if (target[name] && !target[name].nodeType && !replace) continue;
      const property = { value, writable: true, configurable: true };
      // A script's `var`, as in an old shim, can only be assigned to.
      if (!Reflect.defineProperty(target, name, property)) target[name] = value;
    }
  };
  defineOn(globalThis, { scheduler, TaskController, TaskSignal, TaskPriorityChangeEvent });
  defineOn(globalThis, { requestIdleCallback, cancelIdleCallback });
  // Chromium had `postTask` for years before it had `yield`.
  const installed = /** @type {any} */ (globalThis).scheduler;
  if (installed.postTask) defineOn(installed, { yield: scheduler.yield });
}
