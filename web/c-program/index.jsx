import program from 'c-program';
import { useEffect, useRef, useState } from 'react';
import { CSource } from '../shared/CSource.jsx';
import { Experiment } from '../shared/Experiment.jsx';
import { formatNumber } from '../shared/format.js';
import { useOnScreen } from '../shared/hooks.js';
import { mount } from '../shared/mount.jsx';
import { useBusy, useRun } from '../shared/runs.js';
import { keepFocus, TypingField } from '../shared/TypingField.jsx';
import { Picture } from './Picture.jsx';
import { Progress } from './Progress.jsx';
import { startPainter } from './painter.js';
import { Result } from './Result.jsx';
import { FIRST_AIM, HOME, ZOOM } from './views.js';
import './c-program.css';

/** @import { Job, Painter } from './painter.js' */
/** @import { Point, View } from './views.js' */

/** Deeper in, most points need more iterations than they get, and the picture goes dark. */
const MAX_DEPTH = 10;

/**
 * Starts the program once its canvas is in view and no experiment is being timed.
 * @param {import('c-program').Program} built
 */
function usePainter(built) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const showRows = useRef(/** @type {((rows: number) => void) | null} */ (null));
  const started = useRef(/** @type {Promise<Painter> | null} */ (null));
  const [failure, setFailure] = useState('');

  function painter() {
    const element = /** @type {HTMLCanvasElement} */ (canvas.current);
    started.current ??= startPainter(built, element, (rows) => showRows.current?.(rows));
    return started.current;
  }

  const busy = useBusy();
  const due = useOnScreen(canvas) && !busy;
  useEffect(() => {
    if (due) painter().catch((error) => setFailure(error.message));
  });
  return { canvas, showRows, painter, failure };
}

/** @param {{ built: import('c-program').Program }} props */
function CProgram({ built }) {
  const { canvas, showRows, painter, failure } = usePainter(built);
  const [views, setViews] = useState([HOME]);
  const [aim, setAim] = useState(FIRST_AIM);
  const [waiting, setWaiting] = useState(/** @type {Job | null} */ (null));
  const run = useRun(async (/** @type {Job} */ job) => (await painter()).measure(job));
  const busy = useBusy();
  const depth = views.length - 1;

  // A press while C draws replaces its picture. One at any other busy moment waits its turn.
  useEffect(() => {
    if (!waiting || busy) return;
    setWaiting(null);
    run.start(waiting);
  });

  /** @param {View[]} next @param {boolean} sliced */
  async function draw(next, sliced) {
    const job = { view: next[next.length - 1], sliced };
    setViews(next);
    // Asking for the painter starts the program, which would disturb another section's run.
    const ready = run.running ? await painter().catch(() => null) : null;
    setWaiting(ready?.replace(job) ? null : job);
  }

  /** At the greatest depth it only moves. @param {Point} point */
  function zoomIn(point) {
    const outer = views.slice(0, MAX_DEPTH);
    setAim(point);
    draw([...outer, { ...point, span: HOME.span / ZOOM ** outer.length }], true);
  }

  if (failure) {
    return (
      <p className="notice">The C program needs WebAssembly, and could not start: {failure}</p>
    );
  }
  return (
    <Experiment label="A C program" run={run}>
      <div className="controls">
        <button
          type="button"
          className="primary"
          onMouseDown={keepFocus}
          onClick={() => draw(views, false)}
        >
          Draw in one go
        </button>
        <button
          type="button"
          className="primary"
          onMouseDown={keepFocus}
          onClick={() => draw(views, true)}
        >
          Draw in slices
        </button>
        <button
          type="button"
          aria-disabled={depth === MAX_DEPTH}
          onClick={() => depth < MAX_DEPTH && zoomIn(aim)}
        >
          Zoom in
        </button>
        <button
          type="button"
          aria-disabled={depth === 0}
          onClick={() => depth > 0 && draw(views.slice(0, -1), true)}
        >
          Zoom out
        </button>
        <span className="note fractal-depth">{formatNumber(ZOOM ** depth)}× magnified</span>
      </div>
      <Picture canvas={canvas} view={views[depth]} aim={aim} onAim={setAim} onZoom={zoomIn} />
      <div className="fractal-feel">
        <Progress ref={showRows} />
        <TypingField label="Type while it draws" />
      </div>
      <Result drawing={run.result} />
      <CSource excerpts={built.excerpts} summary="The C that draws this" />
    </Experiment>
  );
}

mount(
  'c-program',
  program ? (
    <CProgram built={program} />
  ) : (
    <p className="notice">
      This experiment needs Emscripten, and the page was built without it. Install Emscripten, then
      run <code>npm run build</code> again.
    </p>
  ),
);
