// Runs the queens program, and looks at its board while the search is paused.
import * as scheduler from 'slicewise';
import { startTrace } from 'slicewise/trace';

/** @import { Queens, QueensExports } from 'c-program' */

/** @typedef {{ size: number, sliced: boolean }} Request */
/** @typedef {{ columns: number[], solutions: number }} Position The column of each queen, from the top row. */
/** @typedef {Request & Position & { recording: import('slicewise/trace').Recording }} Count */

const LOOK_EVERY_MS = 50;
/** Enough for a search of two minutes. */
const TRACE_CAPACITY = 60_000;

/** @type {Promise<QueensExports> | undefined} */
let started;

/** @param {number} size @param {(row: number) => number} columnIn */
const queensOf = (size, columnIn) =>
  Array.from({ length: size }, (_, row) => columnIn(row)).filter((column) => column >= 0);

/**
 * @param {Queens} program
 * @param {Request} request
 * @param {import('../shared/runs.js').RunControl} control
 * @param {(position: Position) => void} onPaused
 * @returns {Promise<Count>}
 */
export async function countQueens(program, { size, sliced }, { signal, onProgress }, onPaused) {
  if (typeof WebAssembly === 'undefined') throw new Error('the C program needs WebAssembly');
  started ??= program.create({ wasmBinary: program.wasm, scheduler });
  const c = await started;

  // Whenever JavaScript runs, the search is paused.
  function lookAtBoard() {
    const columns = queensOf(size, c._queen_in);
    const [first = 0, second = 0] = columns;
    onProgress(first * size + second, size * size);
    onPaused({ columns, solutions: c._solutions_found() });
    look = lookLater();
  }
  const lookLater = () =>
    scheduler.unstable_scheduleCallback(scheduler.unstable_NormalPriority, lookAtBoard, {
      delay: LOOK_EVERY_MS,
    });

  const trace = startTrace({ capacity: TRACE_CAPACITY });
  const counted = c.countQueens(size, Number(sliced), { signal });
  let look = sliced ? lookLater() : null;
  try {
    const solutions = await counted;
    const columns = queensOf(size, c._last_solution_in);
    return { size, sliced, solutions, columns, recording: trace.read() };
  } finally {
    if (look) scheduler.unstable_cancelCallback(look);
    trace.stop();
  }
}
