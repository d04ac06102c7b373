// Starts the C program, and copies the rows that it finishes to a canvas.
import * as scheduler from 'slicewise';
import { startTrace } from 'slicewise/trace';
import { HEIGHT, HOME, ITERATIONS, toPicture, WIDTH } from './views.js';

/** @import { View } from './views.js' */
/** @typedef {{ view: View, sliced: boolean }} Job */

/**
 * @typedef {object} Drawing
 * @property {Job} job
 * @property {number[]} cancelledAt The row that each cancelled picture had reached.
 * @property {import('slicewise/trace').Recording} recording
 */

const SKETCH_ITERATIONS = 40;

/**
 * @param {import('c-program').Program} program
 * @param {HTMLCanvasElement} canvas
 * @param {(rows: number) => void} onRows
 */
export async function startPainter(program, canvas, onRows) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  let shown = HOME;
  let rows = 0;
  /** The run under way. @type {{ job: Job, cancelledAt: number[], finish(): void } | null} */
  let run = null;

  const report = () => onRows(rows);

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

  /**
   * Draws a picture, and whichever ones replace it, until one is complete.
   * @param {Job} job
   * @returns {Promise<Drawing>}
   */
  async function measure(job) {
    const trace = startTrace();
    try {
      draw(job);
      const { job: last, cancelledAt } = await new Promise((resolve) => {
        run = { job, cancelledAt: [], finish: () => resolve(run) };
        report();
      });
      return { job: last, cancelledAt, recording: trace.read() };
    } finally {
      run = null;
      trace.stop();
    }
  }

  /** Puts a job in the place of the one being drawn. False if there is none. @param {Job} job */
  function replace(job) {
    if (!run) return false;
    run.job = job;
    draw(job);
    report();
    return true;
  }

  draw({ view: HOME, sliced: true }, SKETCH_ITERATIONS);
  return { measure, replace };
}

/** @typedef {Awaited<ReturnType<typeof startPainter>>} Painter */
