// `slicewise/standard`: the web's scheduling API. It is the browser's where that exists, with a
// `yield` that shares the thread, and ours elsewhere.
import { BOOLEAN, check, checkKeys } from './shared/arguments.js';
import { browserScheduler } from './standard/browser.js';
import * as ourIdleCallbacks from './standard/idle-callbacks.js';
import { scheduler as ourScheduler } from './standard/scheduler.js';
import * as ourSignals from './standard/signals.js';
import { keepBrowserScheduler } from './tasks/background.js';

/** @typedef {import('./standard/idle-callbacks.js').IdleDeadline} IdleDeadline */
/** @typedef {import('./standard/scheduler.js').PostTaskOptions} PostTaskOptions */
/** @typedef {import('./tasks/controller.js').TaskPriority} TaskPriority */
/** @typedef {ourSignals.TaskController} TaskController */
/** @typedef {ourSignals.TaskSignal} TaskSignal */
/** @typedef {ourSignals.TaskPriorityChangeEvent} TaskPriorityChangeEvent */

const globals = /** @type {any} */ (globalThis);
/** A shim defines only the two functions. */
const hasIdleCallbacks = 'IdleDeadline' in globals && 'requestIdleCallback' in globals;
/** @type {typeof ourIdleCallbacks} */
const idleCallbacks = hasIdleCallbacks ? globals : ourIdleCallbacks;
/** @type {typeof ourSignals} */
const signals = browserScheduler ? globals : ourSignals;

export const scheduler = browserScheduler || ourScheduler;
export const TaskController = signals.TaskController;
export const TaskSignal = signals.TaskSignal;
export const TaskPriorityChangeEvent = signals.TaskPriorityChangeEvent;
export const requestIdleCallback = idleCallbacks.requestIdleCallback.bind(globalThis);
export const cancelIdleCallback = idleCallbacks.cancelIdleCallback.bind(globalThis);

// Not left to `install`, since an app may assign the global itself.
keepBrowserScheduler();

/**
 * Defines this entry's other exports as globals, where those are missing.
 * @param {{ replace?: boolean | undefined }} [options] `replace` also replaces polyfills, and the
 *   browser's `scheduler.yield`.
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
  if (!browserScheduler) {
    defineOn(globals, { scheduler, TaskController, TaskSignal, TaskPriorityChangeEvent });
  }
  if (!hasIdleCallbacks) defineOn(globals, { requestIdleCallback, cancelIdleCallback });
  // Also without `replace`: Chromium had `postTask` for years before it had `yield`.
  if (globals.scheduler?.postTask) defineOn(globals.scheduler, { yield: scheduler.yield });
}
