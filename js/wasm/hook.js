// Makes the hook that a rewritten module calls, from src/wasm/hook.wat or plain-hook.wat.
import { hookBase64, plainHookBase64 } from '#rewriter-engine';
import { bytesOf } from '../shared/engine.js';

/** The export that sets the hook, and has it called at the module's next check. */
export const INTERRUPT = 'slicewise.interrupt';

/**
 * JavaScript Promise Integration, which TypeScript's library lacks.
 * @returns {{ Suspending: new (wait: () => unknown) => any, promising(exported: Function): Function }}
 */
export const jspi = () => /** @type {any} */ (WebAssembly);

export const canPause = () => 'Suspending' in WebAssembly && 'promising' in WebAssembly;

/** What the steps of a hook may give in place of the next countdown. */
export const TRAP = 0;
export const TRY_TO_PAUSE = -1;

/** @type {WebAssembly.Module | undefined} */
let hookModule;

/**
 * Without JSPI, only `nextCountdown` is called, and must not ask for a pause.
 * @param {object} imports
 * @param {(isAfterImport: number) => number} imports.nextCountdown
 * @param {() => Promise<void>} imports.pause The engine refuses to wait below a JavaScript frame.
 * @param {() => number} imports.afterPause After a pause or a refusal, gives the next countdown or `TRAP`.
 */
export function createHook({ nextCountdown, pause, afterPause }) {
  hookModule ??= new WebAssembly.Module(bytesOf(canPause() ? hookBase64 : plainHookBase64));
  const steps = { nextCountdown, pause: canPause() && new (jspi().Suspending)(pause), afterPause };
  return new WebAssembly.Instance(hookModule, { steps }).exports.hook;
}
