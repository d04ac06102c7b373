// A slice runs the work of many callers, so on a server each job must bring its own
// AsyncLocalStorage stores. The module is asked for at run time, where no bundler sees it.

/** @typedef {{ runInAsyncScope<T>(work: () => T): T }} Context */

/** @type {Context} */
const NO_CONTEXT = { runInAsyncScope: (work) => work() };

/** @type {typeof import('node:async_hooks') | null | undefined} */
let asyncHooks;

function findAsyncHooks() {
  try {
    return globalThis.process?.getBuiltinModule?.('node:async_hooks') ?? null;
  } catch {
    // Next.js's edge sandbox has the function, and throws when it is called.
    return null;
  }
}

/** @returns {Context} */
export function captureContext() {
  if (asyncHooks === undefined) asyncHooks = findAsyncHooks();
  return asyncHooks ? new asyncHooks.AsyncResource('SlicewiseJob') : NO_CONTEXT;
}
