// A slice runs the work of many callers, so on a server each job must bring its own
// AsyncLocalStorage stores. The module is asked for at run time, where no bundler sees it.

/** @typedef {{ runInAsyncScope<T>(work: () => T): T }} Context */

/** @type {Context} */
const NO_CONTEXT = { runInAsyncScope: (work) => work() };

/** @type {typeof import('node:async_hooks') | null | undefined} */
let asyncHooks;

/** @returns {Context} */
export function captureContext() {
  if (asyncHooks === undefined) {
    asyncHooks = globalThis.process?.getBuiltinModule?.('node:async_hooks') ?? null;
  }
  return asyncHooks ? new asyncHooks.AsyncResource('SlicewiseJob') : NO_CONTEXT;
}
