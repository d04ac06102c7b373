// Makes the hook that a rewritten module calls, which is an instance of src/wasm/hook.wat.
import { hookBase64 } from '#rewriter-engine';
import { bytesOf } from '../shared/engine.js';

/** The export that sets the hook, and has it called at the module's next check. */
export const INTERRUPT = 'slicewise.interrupt';

/**
 * JavaScript Promise Integration, which TypeScript's library lacks.
 * @returns {{ Suspending: new (wait: () => unknown) => any, promising(exported: Function): Function }}
 */
export const jspi = () => /** @type {any} */ (WebAssembly);

export const canPause = () => 'Suspending' in WebAssembly && 'promising' in WebAssembly;

/** @type {WebAssembly.Module | undefined} */
let hookModule;

/**
 * @param {object} imports
 * @param {() => number} imports.nextCountdown Gives the next countdown, or 0 to try to pause.
 * @param {() => Promise<void>} imports.pause The engine refuses to wait below a JavaScript frame.
 * @param {() => number} imports.afterPause After a pause or a refusal, gives the next countdown, or 0 to trap.
 */
export function createHook({ nextCountdown, pause, afterPause }) {
  hookModule ??= new WebAssembly.Module(bytesOf(hookBase64));
  const steps = { nextCountdown, pause: new (jspi().Suspending)(pause), afterPause };
  return new WebAssembly.Instance(hookModule, { steps }).exports.hook;
}
