// Starts the C program, and copies the rows that it finishes to a canvas.
import * as scheduler from 'slicewise';
import { startTrace } from 'slicewise/trace';
import { HEIGHT, HOME, ITERATIONS, toPicture, WIDTH } from './views.js';

/** @import { Trace } from 'slicewise/trace' */
/** @import { View } from './views.js' */
/** @typedef {{ view: View, sliced: boolean }} Job */

/**
 * @typedef {object} Drawing
 * @property {Job} job
 * @property {number[]} cancelledAt The row that each cancelled picture had reached.
 * @property {import('slicewise/trace').Recording} recording
 */

/**
 * @typedef {object} Run
 * @property {Job} job
 * @property {number[]} cancelledAt
 * @property {Trace} [trace]
 * @property {(done: number, total: number) => void} onProgress
 * @property {() => void} finish
 */

const SKETCH_ITERATIONS = 40;
/** Enough for a machine so slow that each of the picture's 7,200 strips takes a slice and a render. */
const TRACE_CAPACITY = 40_000;

/**
 * @param {import('c-program').Fractal} program
 * @param {HTMLCanvasElement} canvas
 * @param {(rows: number) => void} onRows
 */
export async function startPainter(program, canvas, onRows) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  let shown = HOME;
  let rows = 0;
  /** The run under way. @type {Run | null} */
  let run = null;

  function report() {
    onRows(rows);
    run?.onProgress(rows, HEIGHT);
  }

  const c = await program.create({
    wasmBinary: program.wasm,
    scheduler,
    onRows(finished, image) {
      context.putImageData(image, 0, 0, 0, rows, WIDTH, finished - rows);
      rows = finished;
      // React gives an update the priority of the task that makes it, and C's is Idle.
      if (run) scheduler.unstable_runWithPriority(scheduler.unstable_NormalPriority, report);
    },
    onEnd(completed) {
      if (completed) run?.finish();
      else run?.cancelledAt.push(rows);
    },
  });

  /** Until its rows are drawn, the new view shows the old one, scaled and faded. @param {View} view */
  function preview(view) {
    const centre = toPicture(view, shown);
    const scale = shown.span / view.span;
    const [left, top] = [(centre.x - scale / 2) * WIDTH, (centre.y - scale / 2) * HEIGHT];
    context.globalCompositeOperation = 'copy';
    context.globalAlpha = 0.5;
    context.drawImage(canvas, left, top, WIDTH * scale, HEIGHT * scale);
    shown = view;
  }

  /** @param {Job} job */
  function draw({ view, sliced }, iterations = ITERATIONS) {
    preview(view);
    const status = c._draw(view.x, view.y, view.span, iterations, sliced);
    if (status !== 0) throw new Error(`the C program gave status ${status}`);
    rows = 0;
  }

  /** Each picture gets a trace of its own, so that a stale one adds nothing to its figures. @param {Run} current @param {Job} job */
  function begin(current, job) {
    draw(job);
    current.job = job;
    current.trace?.stop();
    current.trace = startTrace({ capacity: TRACE_CAPACITY });
    report();
  }

  /**
   * Draws a picture, and whichever ones replace it, until one is complete or the reader stops it.
   * @param {Job} job
   * @param {import('../shared/runs.js').RunControl} control
   * @returns {Promise<Drawing>}
   */
  async function measure(job, { signal, onProgress }) {
    signal.throwIfAborted();
    /** @type {Run} */
    const current = { job, cancelledAt: [], onProgress, finish() {} };
    try {
      await new Promise((resolve, reject) => {
        current.finish = () => resolve(undefined);
        signal.addEventListener('abort', () => reject(signal.reason));
        c._stop(); // the opening sketch is no stale picture of this run
        run = current;
        begin(current, job);
      });
      const recording = /** @type {Trace} */ (current.trace).read();
      return { job: current.job, cancelledAt: current.cancelledAt, recording };
    } finally {
      run = null;
      current.trace?.stop();
      c._stop();
    }
  }

  /** Puts a job in the place of the one being drawn. False if there is none. @param {Job} job */
  function replace(job) {
    if (run) begin(run, job);
    return run !== null;
  }

  draw({ view: HOME, sliced: true }, SKETCH_ITERATIONS);
  return { measure, replace };
}

/** @typedef {Awaited<ReturnType<typeof startPainter>>} Painter */
