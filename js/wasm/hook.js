// The hook that a rewritten module calls when its countdown is at zero: see src/rewriter/countdown.h.
// It is a tiny module of its own, because a table takes only wasm functions, and because only a
// trap gets past the module's own `catch_all`.

/** The export that sets the hook, and has it called at the module's next check. */
export const INTERRUPT = 'slicewise.interrupt';

/**
 * JavaScript Promise Integration, which TypeScript's library lacks.
 * @returns {{ Suspending: new (wait: () => unknown) => any, promising(exported: Function): Function }}
 */
export const jspi = () => /** @type {any} */ (WebAssembly);

export const canPause = () => 'Suspending' in WebAssembly && 'promising' in WebAssembly;

/** @type {(...bytes: number[]) => number[]} */
const sized = (...bytes) => [bytes.length, ...bytes];

/** @param {string} text */
const name = (text) => sized(...Array.from(text, (letter) => letter.charCodeAt(0)));

// biome-ignore format: one line for each section, and for each statement
const hookBytes = () => Uint8Array.of(
  0, 0x61, 0x73, 0x6d, 1, 0, 0, 0,
  1, ...sized(2, 0x60, 0, 1, 0x7f, 0x60, 0, 0), // types: () -> i32, and () -> ()
  2, ...sized(3, // imports, from the module ''
    0, ...name('ask'), 0, 0,
    0, ...name('pause'), 0, 1,
    0, ...name('goOn'), 0, 0),
  3, ...sized(1, 0), // one function, of the first type
  7, ...sized(1, ...name('hook'), 0, 3), // its export
  10, ...sized(1, ...sized( // its body
    1, 1, 0x7f, //                                          int countdown;
    0x10, 0, 0x22, 0, 0x20, 0, 0x0d, 0, 0x1a, //            if ((countdown = ask())) return countdown;
    0x02, 0x40, 0x1f, 0x40, 1, 2, 0, 0x10, 1, 0x0b, 0x0b, // try { pause(); } catch (...) {}
    0x10, 2, 0x22, 0, 0x20, 0, 0x0d, 0, //                  if ((countdown = goOn())) return countdown;
    0x00, 0x0b)), //                                        trap();
);

/** @type {WebAssembly.Module | undefined} */
let hookModule;

/**
 * @param {object} steps
 * @param {() => number} steps.ask Gives the next countdown, or 0 to try to pause.
 * @param {() => Promise<void>} steps.pause The engine refuses to wait below a JavaScript frame.
 * @param {() => number} steps.goOn After a pause or a refusal, gives the next countdown, or 0 to trap.
 */
export function createHook({ ask, pause, goOn }) {
  hookModule ??= new WebAssembly.Module(hookBytes());
  const imports = { ask, pause: new (jspi().Suspending)(pause), goOn };
  return new WebAssembly.Instance(hookModule, { '': imports }).exports.hook;
}
